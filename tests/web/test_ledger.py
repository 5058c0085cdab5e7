"""The list of evenings, the sheet and its corrections, the players, and settling up."""

import random
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from browsing import board, in_node, needs_node, pick, press, reload, saved_log, seat, tap_in
from threes_away import Rules, review
from threes_away.commands.review.payments import payments_for, read_stake

COPY = "navigator.clipboard.writeText = async text => { window.copied = text }"


def score(page, *scores):
    press(page, *(each if isinstance(each, str) else f"score-{each}" for each in scores))


def three_games(page):
    """Ben wins after a tie, then Cy, then Ann."""
    seat(page, ["Ann", "Ben", "Cy"], mine=None)
    score(page, 4, 4, "bust", 7, 5, 6, "accept", 6, 2, "bust", "accept", 9, 1, "bust")


def results(page):
    return page.locator(".sheet h3").all_inner_texts()


def test_a_slip_two_games_back_is_put_right_in_place(visit):
    with visit() as page:
        three_games(page)
        press(page, "to-sheet", "cell-1-2-0", "score-8")
        expect(page.locator("#cell-1-2-0")).to_have_text("8")
        expected = ["Game 3: 3 antes to Ann", "Game 2: 3 antes to Cy", "Game 1: 6 antes to Ben"]
        assert results(page) == expected
        press(page, "undo")
        expect(page.locator("#cell-1-2-0")).to_have_text("7")
        press(page, "redo")
        reload(page)
        expect(page.locator("#cell-1-2-0")).to_have_text("8")


def test_a_correction_that_breaks_a_tie_says_what_follows_and_asks(visit):
    with visit() as page:
        three_games(page)
        press(page, "to-sheet", "cell-1-1-0", "score-2")
        for words in (
            "round 2 is struck out",
            "Ben's turn in round 1 is now bust",
            "3 antes to Ann",
        ):
            expect(page.locator("#body")).to_contain_text(words)
        press(page, "cancel")
        assert results(page)[2] == "Game 1: 6 antes to Ben"
        press(page, "cell-1-1-0", "score-2", "yes", "accept")
        assert board(page) == ["Cy 9 0 antes", "Ann 1 +3 antes", "Ben bust −3 antes"]


def test_a_correction_that_makes_a_tie_asks_for_the_replay(visit):
    with visit() as page:
        three_games(page)
        press(page, "to-sheet", "cell-2-1-0", "score-2")
        expect(page.locator("#body")).to_contain_text("A tie: everyone antes and plays again")
        score(page, 5, "bust", "bust", "yes")
        assert results(page)[:2] == ["Game 3: 3 antes to Ann", "Game 2: 6 antes to Ben"]


def test_a_correction_in_the_game_in_hand_keeps_the_throw_and_changes_the_advice(visit):
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-2")
        tap_in(page, "33146" + "122")
        press(page, "to-sheet", "cell-1-1-0", "score-9", "accept")
        expect(page.locator("#action")).to_have_text("Stop here, on a score of 5")


def test_a_turn_that_now_goes_bust_sooner_is_said_to_lose_its_throws(visit):
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-9")
        tap_in(page, "33246")
        pick(page, [3, 3, 2])
        tap_in(page, "11")
        press(page, "accept", "to-sheet", "cell-1-1-0", "score-1")
        expect(page.locator("#body")).to_contain_text("loses throws that were tapped in")


def test_a_turn_that_was_given_up_as_bust_stays_bust(visit):
    with visit() as page:
        seat(page, ["Ann", "Me"], mine=1)
        press(page, "score-2")
        tap_in(page, "14566")
        pick(page, [4])
        press(page, "accept", "to-sheet", "cell-1-1-0", "score-9", "yes")
        expect(page.locator("#cell-1-1-1")).to_have_text("bust")
        assert results(page) == ["Game 1: 2 antes to Ann"]


def test_a_bust_that_a_correction_puts_first_in_a_play_off_is_asked_for_again(visit):
    with visit(rules=Rules(ties="tied")) as page:
        seat(page, ["Ann", "Ben", "Cy"], mine=None)
        score(page, 4, 4, 4, 3, "bust", 5, "accept", "to-sheet", "cell-1-1-0", 6)
        expect(page.locator("#action")).to_have_text("What did Ben score?")
        score(page, 8, "yes")
        assert results(page)[1] == "Game 1: 5 antes to Cy"


def test_the_log_names_those_whom_a_moon_left_without_a_turn(visit, tmp_path):
    with visit(rules=Rules(moon="build")) as page:
        seat(page, ["Ann", "Ben", "Cy"], mine=None)
        press(page, "moon")
        paid = review(saved_log(page, tmp_path / "log.csv"), stake=1).payments
        assert [(each.from_, each.to) for each in paid] == [("Ben", "Ann"), ("Cy", "Ann")]


def balances(page):
    return {line.rsplit(" ", 3)[0]: line.split()[-2] for line in board(page)}


def test_a_player_keeps_their_balance_when_renamed_moved_or_sat_out(visit):
    with visit() as page:
        three_games(page)
        press(page, "reseat", "up-2")
        page.fill("#name-1", "Cyd")
        press(page, "accept", "yes", "accept")
        assert list(balances(page).items()) == [("Ann", "−2"), ("Cyd", "−2"), ("Ben", "+1")]
        press(page, "reseat", "remove-2", "accept")
        score(page, 5, 6)
        press(page, "reseat", "add-player")
        page.fill("#name-2", "ben")
        press(page, "accept", "accept")
        assert balances(page) == {"Cyd": "−3", "Ann": "−1", "Ben": "+1"}


def test_a_newcomer_never_inherits_a_balance_but_two_can_be_merged(visit):
    with visit() as page:
        seat(page, ["", "", ""], mine=None)
        score(page, 9, 8, 1, "reseat", "remove-1", "add-player", "accept", "accept")
        assert balances(page) == {"Player 2": "−2", "Player 1": "−2", "Player 4": "−1"}
        score(page, 1, "bust", "bust", "reseat")
        page.fill("#name-1", "Player 3")
        press(page, "accept")
        expect(page.locator("#body")).to_contain_text("Player 4 and Player 3 become one player")
        press(page, "yes", "accept")
        assert balances(page) == {"Player 1": "−3", "Player 3": "0", "Player 2": "0"}


def test_a_name_typed_over_another_can_be_someone_else(visit):
    with visit() as page:
        three_games(page)
        press(page, "reseat")
        page.fill("#name-1", "Di")
        press(page, "accept", "no", "accept", "reseat")
        expect(page.locator("#back-3")).to_have_accessible_name("Bring back Ben")
        press(page, "back-3", "accept")
        assert balances(page) == {"Ann": "−2", "Di": "−1", "Cy": "−2", "Ben": "+1"}


def test_two_who_have_played_together_cannot_share_a_name(visit):
    with visit() as page:
        seat(page, ["Zoë", " ZOË"])
        expect(page.get_by_role("alert")).to_contain_text("Two players are called Zoë")
        three_games(page)
        press(page, "reseat", "remove-2")
        page.fill("#name-0", "cy")
        press(page, "accept")
        expect(page.get_by_role("alert")).to_contain_text("Two players are called Cy")


def test_settling_up_gives_text_to_copy_and_a_log_that_review_settles_alike(visit, tmp_path):
    with visit(first=COPY) as page:
        page.clock.set_fixed_time("2026-03-14T21:00")
        three_games(page)
        page.clock.set_fixed_time("2026-03-20T09:00")
        score(page, "accept", 0, "to-settle")  # an unfinished game is left out
        page.fill("#stake", "£0,50")
        press(page, "copy-payments")
        title, *lines = page.evaluate("copied").splitlines()
        assert lines == ["Ann pays Ben £0.50", "Cy pays Ben £0.50"]
        assert title.endswith("14 March 2026: 3 games at a stake of £0,50")
        page.fill("#stake", "1,000")
        expect(page.locator("#body")).to_contain_text("Write the stake as a number")
        press(page, "to-summary")
        with page.expect_download() as download:
            press(page, "save-log")
        assert download.value.suggested_filename == "threes-2026-03-14.csv"
        paid = review(saved_log(page, tmp_path / "log.csv"), stake=0.5).to_json()["payments"]
        assert paid == [{"from": name, "to": "Ben", "amount": 0.5} for name in ("Ann", "Cy")]


@needs_node
def test_the_payments_are_those_of_review(tmp_path):
    chance, cases, expected = random.Random(1), [], []
    for _ in range(300):
        some = [Fraction(chance.randint(-9, 9), chance.choice([1, 1, 3, 7])) for _ in range(5)]
        balances, coins = (
            dict(zip("ABCDEF", [*some, -sum(some)], strict=True)),
            chance.choice([5, 100]),
        )
        cases.append([[[name, float(each)] for name, each in balances.items()], coins])
        paid = payments_for(balances, read_stake(Fraction(coins, 100)))
        expected.append([[each.from_, each.to, round(100 * each.amount)] for each in paid])
    paying = "([won, coins]) => paymentsFor(new Map(won), coins).map(Object.values)"
    assert in_node(tmp_path, Rules(), ["game/payments.js"], paying, cases) == expected


def test_every_evening_is_kept_under_its_rules_until_it_is_deleted(visit):
    with visit(first=COPY) as page:
        for _ in range(2):
            three_games(page)
            press(page, "end", "accept")
        press(page, "house", "preset-family", "accept")
        seat(page, ["Di", "Ed"], mine=None)
        score(page, 4, 9, "house", "preset-book", "accept")
        expect(page.locator("#body")).to_contain_text("The last evening is still open")
        press(page, "to-evenings")
        expect(page.locator(".evenings p")).to_have_text(
            ["Di and Ed. 1 match so far. Rules: a match of 10 rounds."]
            + ["Ann, Ben and Cy. 3 games. Rules: the book's."] * 2
        )
        ids = page.eval_on_selector_all("[id^=open-]", "all => all.map(each => each.id.slice(5))")
        press(page, f"export-{ids[0]}", "copy-log")
        assert page.evaluate("copied").splitlines()[2] == '1,1,"Ed",,,9,2,rounds=10,match'
        press(page, f"delete-{ids[1]}", "cancel", f"delete-{ids[2]}", "yes")
        reload(page)
        expect(page.locator("#action")).to_have_text("2 evenings")
        press(page, f"open-{ids[0]}")
        expect(page.locator(".sheet tr").last).to_have_text("Total49")
        press(page, "play-on")
        expect(page.locator(".status")).to_have_text("Match 1. Round 2 of 10.")


@pytest.mark.parametrize(
    ("share", "seen"),
    [
        ("window.shared = await data.files[0].text()", "shared"),
        ("throw new DOMException('', 'NotAllowedError')", "copied"),
    ],
)
def test_the_log_is_shared_where_that_is_offered_and_else_copied(visit, share, seen):
    offer = f"navigator.canShare = () => true; navigator.share = async data => {{ {share} }}"
    with visit(first=f"{COPY}; {offer}") as page:
        three_games(page)
        press(page, "share-log")
        page.wait_for_function(f"() => window.{seen}?.startsWith('game,round')")
