"""The page in real Chromium."""

import shutil
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import Error, sync_playwright

import threes_away
from browsing import IS_NEEDED, PHONE, SEEDED, settled
from threes_away.commands.page.html import Page
from threes_away.game.rules import STANDARD

# The shell is Chromium without its windows, and opens a page in half the time.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
# Each of these saves work for every window: the address bar's pop-ups, and an emulated GPU.
SWITCHES = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", "--disable-gpu"]


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=path, args=SWITCHES)
        except Error:
            if IS_NEEDED:
                raise
            pytest.skip("no Chromium was found, so the web page is not tested")
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def address_of(tmp_path_factory):
    @cache
    def built(rules, cards):
        path = tmp_path_factory.mktemp("page") / "threes.html"
        if cards:
            threes_away.page(path, players=cards, rules=rules)
        else:
            path.write_bytes(Page(rules, {}, {}).html())
        return path.as_uri()

    def address(rules=STANDARD, cards=None):
        """Under other rules a Guide takes long to make, so it has none unless `cards` is given."""
        return built(rules, cards or (4 if rules == STANDARD else 0))

    return address


@pytest.fixture
def visit(browser, address_of, tmp_path_factory):
    @contextmanager
    def opened(position="", rules=STANDARD, cards=None, first="", storage="", viewport=PHONE):
        """A phone-sized page. On leaving, it must have had no error and made no request.

        The script `first` runs before the page's own. It must not use localStorage, because that
        early Chromium sometimes gives a file an empty one. The script `storage` can fill it.
        """
        context, problems = browser.new_context(viewport=viewport, has_touch=True), []
        context.add_init_script(f"{SEEDED}; {first}")
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or problems.append(r.url))
        if storage:  # all files share one
            (blank := tmp_path_factory.mktemp("blank") / "blank.html").touch()
            page.goto(blank.as_uri())
            page.evaluate(storage)
        page.goto(address_of(rules, cards) + position)
        settled(page)
        yield page
        context.close()
        assert problems == []

    return opened
