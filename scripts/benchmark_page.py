"""Time the web page in Chromium, with the CPU slowed four times to imitate a cheap phone.

Run this in an environment that has the `test` extra installed.
"""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, ViewportSize, sync_playwright

import threes_away

PHONE = ViewportSize(width=360, height=640)
RUNS = 3
SLOWED = 4
MATCH = "round=1&seat=1"
POSITIONS = {
    "book": "players=8",
    "tripps": "players=8",
    "family": f"players=8&{MATCH}",
    "ties:split": "players=8",
    "ties:tied": "players=8",
    "moon:build,ties:tied,replay_order:reverse,skip:true": "players=8",
    "moon:build,progressive:step,skip:true": "players=8",
    "moon:build,progressive:step,ties:tied,skip:true": "players=8",
    "moon:build,progressive:stretch,replay_order:reverse,skip:true": "players=8",
    "moon:build,skip:true,rounds:20": f"players=8&{MATCH}",
    "rounds:10": f"players=2&{MATCH}",
}
# JavaScript that navigates to a URL fragment. It returns the seconds until the screen is drawn, and
# the longest time for which the page was unresponsive.
TIMED = """async hash => {
  let [longest, last] = [0, performance.now()];
  const start = last;
  history.replaceState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
  do {
    document.body.getBoundingClientRect();
    await new Promise((done) => setTimeout(done));
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  } while (document.getElementById("screen").ariaBusy === "true");
  return [(last - start) / 1000, longest / 1000];
}"""


def hundred_evenings() -> dict[str, str]:
    """Return localStorage entries for 100 saved evenings, each with 50 games of four players.

    One player's throws are recorded in full. The others have only their final scores.
    """
    game = [
        {"players": ["Ann", "Ben", "Cy", "Di"], "me": "Ben"},
        {"score": 7},
        {"dice": [3, 3, 1, 4, 6], "keep": [3, 3]},
        {"dice": [5, 1, 2], "keep": [1]},
        {"dice": [3, 1], "keep": [3, 1]},
        {"score": "bust"},
        {"score": "bust"},
    ]
    evening = {"version": 2, "tab": "table", "rules": {}, "day": "2026-01-01", "stake": ""}
    evening |= {"quiet": False, "opponents": [], "dice": [], "fingering": {}, "next": None}
    evening |= {"events": game * 50}
    return {
        f"threes-away/evening/{n}": json.dumps(evening | {"began": n, "ended": n < 99})
        for n in range(100)
    }


def timed(context: BrowserContext, address: str, hash: str) -> list[float]:
    """Open the page in a new tab, and time how long it takes to show the URL fragment `hash`.

    Return the total seconds and the longest freeze. The tab can use anything that earlier tabs of
    the same `context` stored.
    """
    page = context.new_page()
    page.goto(f"{address}#rules=book")  # this opening screen does not solve any game
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    seconds: list[float] = page.evaluate(TIMED, hash)
    page.close()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = Path(threes_away.page(Path(folder, "page.html")).written[0]).as_uri()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(
            f"Chromium {browser.version}, slowed {SLOWED} times. Seconds, the median of {RUNS}.\n"
        )
        print("| Rules | Players | First advice | After a restart | Longest freeze |")
        print("|---|---|---|---|---|")
        for rules, position in POSITIONS.items():
            runs = []
            for _ in range(RUNS):
                context, link = (
                    browser.new_context(viewport=PHONE),
                    f"#rules={rules}&{position}&dice=33146",
                )
                (first, frozen), (again, _) = (timed(context, address, link) for _ in range(2))
                runs.append((first, again, frozen))
                context.close()
            cells = " | ".join(f"{median(each):.2f}" for each in zip(*runs, strict=True))
            print(f"| `{rules}` | {position[8]} | {cells} |", flush=True)

        context = browser.new_context(viewport=PHONE)
        page = context.new_page()
        page.goto(address)
        page.evaluate("entries => Object.assign(localStorage, entries)", hundred_evenings())
        print("\n| With 100 evenings of 50 games | Seconds |\n|---|---|")
        for view in ("table", "evenings", "sheet&evening=7", "summary&evening=7"):
            seconds = median(timed(context, address, f"#view={view}")[0] for _ in range(RUNS))
            print(f"| {view.partition('&')[0].capitalize()} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
