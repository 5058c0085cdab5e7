"""Writing a chart or a card in the form that its file's name asks for."""

from threes_away.commands.arguments import output_path
from threes_away.files import FilePath, write_atomically
from threes_away.render import terminal
from threes_away.render.document import Document


def document_path(out: FilePath | None) -> str | None:
    """The path, checked before any work is done."""
    return None if out is None else output_path("out", out, ".pdf", ".md", ".html", ".txt")


def write_document(path: str | None, document: Document) -> None:
    """Write it, if a path was given."""
    if path is None:
        return
    ending = path.lower().rpartition(".")[2]
    if ending == "pdf":
        from threes_away.render.pdf import pdf_of

        write_atomically(path, [pdf_of(document)])
        return
    with terminal.plain_output():
        text = {"md": document.markdown, "html": document.html}.get(ending, document.text)()
    write_atomically(path, [text.removesuffix("\n").encode(), b"\n"])
