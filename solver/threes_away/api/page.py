"""page()"""

from threes_away import progress
from threes_away.api.arguments import output_path, public
from threes_away.coach.shelf import Path, Shelf
from threes_away.errors import InputError, whole_option
from threes_away.files import write_whole
from threes_away.model.facts import MOST_POT_DICE
from threes_away.model.goal import WIN, Beat
from threes_away.model.rules import STANDARD, Rules
from threes_away.show.page import MOST_PLAYERS, build_page
from threes_away.show.result import Written


@public
def page(
    out: Path, *, players: int = MOST_PLAYERS, rules: Rules = STANDARD, tables: Path | None = None
) -> Written:
    """Write the advisor as one offline web page, for up to `players`.

    >>> page("threes.html", players=2).written
    ['threes.html']
    """
    path, most = output_path("out", out), whole_option("players", players, 2, MOST_PLAYERS)
    if rules.skip:
        raise InputError("the page cannot skip a keep: `threes chart` and `threes advise` can")
    if rules.dice > MOST_POT_DICE:
        progress.notice(f"the page has no pot game, whose limit is {MOST_POT_DICE} dice")
    write_whole(path, [build_page(rules, most, Shelf(tables))])
    return Written(
        written=[path], rules=rules, _goal=WIN if rules.dice <= MOST_POT_DICE else Beat()
    )
