"""`threes page --site`, from a static host on this machine."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browsing import PHONE, press, seat, tap_in
from threes_away import page as write_page
from threes_away.commands.page import html as page_module


@pytest.fixture
def host(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_the_site_installs_works_offline_and_picks_up_a_new_version(browser, host, tmp_path):
    address = f"http://127.0.0.1:{host.server_port}/dice/"
    write_page(site=tmp_path / "dice", players=2)
    context, problems = browser.new_context(viewport=PHONE), []
    page = context.new_page()
    page.on("console", lambda message: problems.append(message.text))
    page.goto(address)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    for icon in manifest["manifest"]["icons"]:
        size = (
            "async src => { const i = new Image(); i.src = src; await i.decode(); return i.width }"
        )
        assert icon["sizes"] == "{0}x{0}".format(page.evaluate(size, icon["url"]))
    seat(page, ["Ann", "Me"], mine=1)
    press(page, "score-6")

    write_page(site=tmp_path / "dice", players=3)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_role("button", name="Reload").click(timeout=60_000)
    page.wait_for_function("async () => (await caches.keys()).length === 1")

    host.shutdown()
    host.server_close()
    page.goto(f"{address}index.html?from=home")
    expect(page.locator(".status")).to_contain_text("6 to beat")
    tap_in(page, "33311")
    press(page, "accept")
    page.goto(address)
    expect(page.locator(".story")).to_contain_text("The pot of 2 antes goes to you")
    press(page, "tab-advise")
    expect(page.locator("#players option")).to_have_text(["–", "2", "3"])
    context.close()
    assert problems == []


@pytest.mark.parametrize("name", ["index.html", "icon-192.png"])
def test_someone_elses_site_is_not_overwritten(threes, tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = threes("page --players 2 --site", tmp_path)
    assert (result.status, [each.read_text() for each in tmp_path.iterdir()]) == (2, ["mine"])
    assert f"has its own {name}" in result.err


def test_a_page_that_cannot_fit_is_refused(threes, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "MOST_BYTES", 1000)
    result = threes("page --players 2 --site", tmp_path / "site", "--out", tmp_path / "a.html")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "name fewer with --players" in result.err
