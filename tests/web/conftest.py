"""The page in real Chromium."""

import shutil
from contextlib import contextmanager
from functools import cache

import pytest
from playwright.sync_api import Error, sync_playwright

import threes_away
from browsing import IS_NEEDED, PHONE, SEEDED
from threes_away.game.rules import STANDARD


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=next(filter(None, found), None))
        except Error:
            if IS_NEEDED:
                raise
            pytest.skip("no Chromium was found, so the web page is not tested")
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def address_of(tmp_path_factory):
    @cache
    def built(rules=STANDARD, players=4):
        path = tmp_path_factory.mktemp("page") / "threes.html"
        threes_away.page(path, players=players, rules=rules)
        assert path.stat().st_size <= 3_000_000
        return path.as_uri()

    return built


@pytest.fixture
def visit(browser, address_of):
    @contextmanager
    def opened(position="", rules=STANDARD, players=4, first="", viewport=PHONE):
        """A phone-sized page. On leaving, it must have had no error and made no request."""
        context, problems = browser.new_context(viewport=viewport, has_touch=True), []
        context.add_init_script(f"{SEEDED}; {first}")
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or problems.append(r.url))
        page.goto(address_of(rules, players) + position)
        page.wait_for_selector("#body > *")
        yield page
        context.close()
        assert problems == []

    return opened
