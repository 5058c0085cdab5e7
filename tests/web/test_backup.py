"""Saving a backup, and restoring it on an empty phone and on one that is in use."""

import json

from playwright.sync_api import expect

from browsing import press, seat, stored
from ledger_steps import FILL, evening_ids, payments, restore, saved_backup, score
from support import DATA

SAMPLE = (DATA / "page-2" / "backup.json").read_text(encoding="utf-8")
PARTS = (DATA / "page-2" / "parts-backup.json").read_text(encoding="utf-8")
VERSION_3 = (DATA / "page-3" / "backup.json").read_text(encoding="utf-8")


def storage(page):
    return page.evaluate("({...localStorage})")


def changed(path, value, sample=SAMPLE):
    """Return the sample with one value replaced. `path` is like "evenings 0 day"."""
    backup = inner = json.loads(sample)
    *keys, last = (int(key) if key.isdigit() else key for key in path.split())
    for key in keys:
        inner = inner[key]
    inner[last] = value
    return backup


def upgraded(evening):
    """Return an evening of version 2 as version 3 has it."""
    rest = {key: evening[key] for key in evening.keys() - {"rules", "stake"}}
    rules = {"rules": evening["rules"]}
    stakes = {"pot": "", "match": ""} | {
        "match" if "rounds" in rules["rules"] else "pot": evening["stake"]
    }
    events = [each | rules if "players" in each else each for each in evening["events"]]
    return rest | {"events": events, "stakes": stakes, "paid": []}


def test_a_backup_of_version_3_comes_back_as_it_was(visit):
    with visit("#view=evenings") as page:
        restore(page, VERSION_3)
        press(page, "yes")
        assert saved_backup(page) == json.loads(VERSION_3)


def test_a_night_of_parts_comes_back_with_its_rules_and_its_throw(visit):
    with visit() as page:
        page.clock.set_fixed_time("2026-03-14T23:00")
        seat(page, ["Nobody", "Yet"], mine=None)
        press(page, "menu-evenings")
        restore(page, PARTS)
        press(page, "yes")
        assert saved_backup(page)["evenings"] == list(map(upgraded, json.loads(PARTS)["evenings"]))
        press(page, "tab-table")
        expect(page.locator("#action")).to_have_text("1 more to tap in")
        press(page, "tab-advise")
        expect(page.locator("#house")).to_have_text("Rules: Tripps")


def test_a_backup_comes_back_whole_on_an_empty_phone_and_only_once(visit):
    backup = changed("sittings 0 unknown", [1])
    backup["evenings"][0]["unknown"] = {"a": 2}
    with visit("#view=table") as page:
        report = restore(page, "\ufeff" + json.dumps(backup, indent=2).replace("\n", "\r\n"))
        assert "Added 2 evenings" in report
        assert "Added 1 sitting" in report
        press(page, "yes", "menu-evenings")
        before = storage(page)
        assert "already here" in restore(page, SAMPLE)
        assert storage(page) == before
        press(page, "yes")
        evenings = list(map(upgraded, backup["evenings"]))
        now = {"version": 3, "rules": {"ties": "split"}, "evenings": evenings}
        assert saved_backup(page) == backup | now
        press(page, f"open-{evening_ids(page)[1]}", "to-settle")
        assert payments(page) == ["Ann pays Zoë 50p", "Ann pays <b>Cy</b> 50p"]


def test_a_restore_adds_games_and_never_removes_any(visit):
    older = json.loads(SAMPLE)
    del older["evenings"][0]["events"][3:]
    older["sittings"][0] |= {
        "decisions": 1,
        "right": 0,
        "latest": older["sittings"][0]["latest"] - 9,
    }
    with visit("#view=evenings") as page:
        page.clock.set_fixed_time("2026-03-01T20:00")
        press(page, "house")
        page.select_option("#rule-ties", "split")
        seat(page, ["Di", "Ed"], mine=None)
        score(page, 4, "menu-evenings")
        restore(page, older)
        press(page, "yes")
        assert "Updated 1 evening" in restore(page, SAMPLE)
        press(page, "yes")
        assert "already here" in restore(page, older)
        press(page, "yes")
        merged, sample = saved_backup(page), json.loads(SAMPLE)
        assert merged["evenings"][0]["events"] == upgraded(sample["evenings"][0])["events"]
        assert merged["sittings"] == sample["sittings"]

        score(page, f"open-{evening_ids(page)[1]}", "cell-2-1-0", 1, "accept", "yes", "tab-table")
        expect(page.locator("#action")).to_have_text("What did Ed score?")
        press(page, "menu-evenings")
        edited = storage(page)
        assert "Game 2\tZoë 1, <b>Cy</b> 2, Ann bust\tZoë 6," in restore(page, SAMPLE)
        press(page, "keep-own", "yes")
        assert storage(page) == edited
        restore(page, SAMPLE)
        press(page, "use-backup", "yes")
        assert "already here" in restore(page, SAMPLE)


def test_a_file_that_cannot_be_used_changes_nothing_and_says_why(visit):
    unreadable = "evening 2 of 2 cannot be read"
    cases = [
        ("", "not a Threes Away backup"),
        ("game,round,player", "not a Threes Away backup"),
        ("null", "not a Threes Away backup"),
        (SAMPLE[:-20], "cut short"),
        (SAMPLE + " " * 10_000_000, "too large"),
        (changed("version", 4), "newer page"),
        (changed("version", None), "version is missing"),
        (changed("evenings", {}), "no list of evenings"),
        (changed("evenings 1", None), unreadable),
        (changed("evenings 1 id", "../record"), unreadable),
        (changed("evenings 1 id", json.loads(SAMPLE)["evenings"][0]["id"]), "the same id"),
        (changed("evenings 1 began", 1e99), unreadable),
        (changed("evenings 1 rules", {"ties": "never"}), unreadable),
        (changed("evenings 1 next", {"players": ["Ann"], "me": None}), unreadable),
        (changed("evenings 1 events 0 players", ["Ann", "Ann", "Cy"]), unreadable),
        (changed("evenings 1 events 0 me", {}), unreadable),
        (changed("evenings 1 events 1 score", 99), unreadable),
        (changed("evenings 1 events 2 keep", [3, 3, 3]), unreadable),
        (changed("evenings 1 events 2 keep", [33, 1]), unreadable),
        (changed("rules", {"ties": "never"}, VERSION_3), "rules cannot be read"),
        (changed("evenings 1 paid 0 amount", "1", VERSION_3), unreadable),
        (changed("evenings 1 events 0 rules", None, VERSION_3), unreadable),
        (changed("sittings 0 decisions", 0), "record cannot be read"),
        (changed("sittings 0 decisions", "2"), "record cannot be read"),
        (changed("sittings 0 kinds", {"wrong_dice": None}), "record cannot be read"),
    ]
    with visit("#view=evenings") as page:
        before = storage(page)
        for backup, cause in cases:
            assert cause in restore(page, backup)
            assert storage(page) == before
            press(page, "yes")


def test_a_restore_that_runs_out_of_room_is_taken_back(visit):
    older = json.loads(SAMPLE)
    del older["evenings"][0]["events"][3:], older["evenings"][1], older["sittings"][0]
    with visit("#view=evenings") as page:
        restore(page, older)
        press(page, "yes")
        page.evaluate(f"localStorage.room = ' '.repeat(700); {FILL}; delete localStorage.room")
        before = storage(page)
        assert "no room" in restore(page, SAMPLE)
        assert storage(page) == before
        press(page, "yes")
        expect(page.locator(".evenings p")).to_contain_text(["1 game so far"])


def test_a_backup_has_version_1_data_and_leaves_out_what_would_spoil_it(visit):
    entries = json.loads((DATA / "page-1" / "storage.json").read_text(encoding="utf-8"))
    impossible = changed("evenings 1 events 1 score", 99)["evenings"][1]
    entries["threes-away/evening/1-2"] = impossible | {"version": 2}
    with visit("#view=evenings", storage=stored(entries)) as page:
        backup = saved_backup(page)
        expect(page.locator("#body")).to_contain_text("It leaves out 1 damaged entry")
        press(page, "yes")
        for evening in backup["evenings"]:
            evening["id"] += "0"  # another phone would have given them other ids
        assert "already here" in restore(page, backup)
        page.evaluate("localStorage.clear()")
        press(page, "yes")
        report = restore(page, backup)
        assert "Added 2 evenings" in report
        assert "Added 1 sitting" in report


def test_progress_opens_though_a_backup_names_an_unknown_kind_of_mistake(visit):
    kinds = {"sneezing": {"count": 9, "loss": 9}, "wrong_dice": {"count": 2, "loss": 1}}
    backup = json.loads(SAMPLE)
    backup["sittings"] = [each | {"kinds": kinds} for each in backup["sittings"]]
    with visit("#view=evenings") as page:
        restore(page, backup)
        press(page, "yes", "tab-practice", "to-progress")
        expect(page.locator("#body")).to_contain_text("costliest habit: keeping the wrong dice")


def test_copies_that_differ_in_the_stake_or_the_rules_are_shown_and_one_is_chosen(visit):
    older = changed("evenings 0 stake", "$7")
    del older["evenings"][0]["events"][3:]
    with visit("#view=evenings") as page:
        restore(page, older)
        press(page, "yes", "house", "preset-book", "menu-evenings")
        before = storage(page)
        assert "Ante\t$7\t50p" in restore(page, SAMPLE)
        press(page, "use-backup")
        expect(page.locator(".differences")).to_contain_text("standardthe tied split the pot")
        press(page, "cancel")
        assert storage(page) == before
        for answer, stake in ("keep-own", "$7"), ("use-backup", "50p"):
            restore(page, SAMPLE)
            press(page, answer, "keep-own", "yes")
            backup = saved_backup(page)
            assert (backup["evenings"][0]["stakes"]["pot"], backup["rules"]) == (stake, {})
