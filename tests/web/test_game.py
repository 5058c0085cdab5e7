"""The page's own game, habits and match solver, in Node, against the Python that they follow."""

import random

import pytest

from browsing import in_node, needs_node
from threes_away import Advisor, Rules
from threes_away.advisor.new_game import new_game
from threes_away.advisor.table_source import TableSource
from threes_away.game.game import turn_of
from threes_away.players.built_in import built_in

pytestmark = needs_node

RULES = [
    Rules(),
    Rules(dice=2, ties="tied", replay_order="reverse", moon="throw"),
    Rules(dice=2, replay_order="random", progressive="step", moon="build"),
    Rules(dice=1, progressive="stretch", zero_ante=False, zero_face=1),
    Rules(dice=2, ties="split", bottoms="flip", keep_zeros=True, called_bottoms=True),
    Rules(dice=3, ties="earliest", skip=True, progressive="step", moon="throw"),
    Rules(dice=2, ties="tied", replay_order="random", progressive="stretch"),
    Rules(dice=2, rounds=3, moon="build", skip=True, replay_order="random"),
]
STATES = """events => stepsOf(events).map(({game}) => {
  const {beat, held, seat} = settingOf(game), over = roundIsOver(game);
  const {roundsBegun, balances, winners, totals, pot, order, inPlayOff, turn} = game;
  return {
    roundsBegun, winners, balances: balances.map(each => Math.round(each * 840)),
    ...(!over && {player: playerOf(game), left: turn.left, points: turn.points}),
    ...(IS_MATCH ? {totals} : {pot, order, inPlayOff}),
    ...(!IS_MATCH && !over && {beat, held, seat, cap: capOf(settingOf(game))}),
  };
})"""


def state_of(game):
    is_pot, standing = not game.rules.rounds, game.standing
    state = {"roundsBegun": game.round, "winners": list(game.winners)}
    state["balances"] = [each * 840 for each in game.balances]  # whole, however a pot is split
    if is_pot:
        state |= {"pot": game.pot, "order": list(game.order), "inPlayOff": game.in_play_off}
    else:
        state["totals"] = list(standing.totals)
    if game.settlement:
        return state
    state |= {"player": game.player, "left": game.state.left, "points": game.state.points}
    facing = {"beat": standing.beat, "held": standing.held_by, "seat": standing.seat}
    return state | facing | {"cap": game.game.cap} if is_pot else state


def random_trace(rules, chance):
    """One game's events as the page stores them, and the Python model's state after each."""
    players, turn = chance.randint(2, 8), turn_of(rules)
    game = new_game(rules, players)
    yield {"players": list(map(str, range(players)))}, state_of(game)
    while not game.winners:
        if game.settlement:
            game = game.settled(lambda order: chance.sample(order, len(order)))
            yield {"order": list(game.order)}, state_of(game)
            continue
        if game.state == turn.start and chance.random() < 0.5:
            scores = turn.possible_scores()[:4] + ([] if rules.rounds else ["bust"])
            event = {"score": chance.choice(scores)}
            game = game.after_turn(event["score"])
        else:
            dice = chance.choices([1, 2, 3, 3, 4, 5, 6, 6], k=game.state.left)
            keep = chance.choice(turn.keeps(game.state, game.position.as_read(dice)))
            event, game = {"dice": dice, "keep": keep.faces}, game.after_keep(keep)
        ending = game.settlement
        if ending and (ending.winners or rules.replay_order != "random"):
            game = game.settled()
        yield event, state_of(game)


@pytest.mark.parametrize("rules", RULES)
def test_the_game_follows_the_python_models_traces(tmp_path, rules):
    chance = random.Random(1)
    traces = [list(random_trace(rules, chance)) for _ in range(200)]
    events = [[event for event, _ in trace] for trace in traces]
    found = in_node(tmp_path, rules, ["game/evening.js"], STATES, events)
    assert found == [[state for _, state in trace] for trace in traces]


@pytest.mark.parametrize("habit", ["twos", "hasty", "book", "average", "perfect"])
@pytest.mark.parametrize("rules", [RULES[0], RULES[2], RULES[4], RULES[5]])
def test_each_opponent_keeps_what_its_python_namesake_keeps(tmp_path, rules, habit):
    chance, strategy, games, expected = (
        random.Random(2),
        built_in(habit, rules, 3, TableSource()),
        [],
        [],
    )
    for _ in range(60):
        game, events = new_game(rules, 3), [{"players": ["a", "b", "c"]}]
        while not game.settlement:
            dice = chance.choices([1, 2, 3, 4, 5, 6, 6], k=game.state.left)
            position = game.position
            [keep] = strategy.keeps(position, tuple(sorted(position.as_read(dice))))
            events.append({"dice": dice, "keep": keep.faces})
            game = game.after_keep(keep)
        games.append(events)
        expected.append([list(event["keep"]) for event in events[1:]])
    keeps = f"""events => stepsOf(events).slice(1).map(({{before, event}}) =>
        keepOf("{habit}", {{setting: settingOf(before), turn: before.turn, dice: event.dice}}))"""
    modules = ["game/evening.js", "game/opponents.js"]
    assert in_node(tmp_path, rules, modules, keeps, games, players=3) == expected


@pytest.mark.parametrize(
    "rules",
    [
        Rules(rounds=10),
        Rules(rounds=3, dice=3, moon="build", skip=True),
        Rules(rounds=4, dice=2, moon="throw", keep_zeros=True),
        Rules(rounds=2, dice=4, bottoms="flip", zero_face=6),
    ],
)
def test_a_match_is_valued_as_the_exact_solver_values_it(tmp_path, rules):
    chance, advisor, drills, expected = random.Random(3), Advisor(rules), [], []
    for players in [2] * 20 + [3, 3, 4, 5, 8]:
        round, seat = chance.randint(1, rules.rounds), chance.randint(1, players)
        taken = [round - 1 + (each < seat) for each in range(1, players + 1)]
        totals = [chance.randint(turns, rules.dice * turns) for turns in taken]
        dice = chance.choices([1, 2, 3, 4, 5, 6, 6], k=rules.dice)
        advice = advisor.advise(dice, round=round, seat=seat, totals=totals)
        setting = {"players": players, "seat": seat, "round": round, "totals": totals, "beat": None}
        drills.append({"setting": setting, "dice": dice})
        expected.append(advice)
    moves = "drill => movesOf({...drill, turn: FRESH_TURN})"
    found = in_node(tmp_path, rules, ["game/advice.js"], moves, drills, players=8)
    for moves, advice in zip(found, expected, strict=True):
        values = {tuple(move["keep"]): move["value"] for move in moves}
        assert values == pytest.approx({move.keep: move.value for move in advice.moves}, abs=1e-11)
        assert advice.move(moves[0]["keep"]).loss < 1e-11


DEALS = """players => {
  const drill = dealtDrill(players);
  const isPlain = !moveFor(movesOf(drill), keepUpTo(drill, 0)).loss;
  return {isPlain, cap: capOf(drill.setting), players: drill.setting.players};
}"""


def test_most_drills_need_more_than_the_cards_first_step(tmp_path):
    deals = in_node(tmp_path, Rules(), ["game/drills.js"], DEALS, [2, 3, 4] * 100, players=4)
    assert [deal["players"] for deal in deals] == [2, 3, 4] * 100
    assert 0.2 < sum(deal["isPlain"] for deal in deals) / 300 < 0.4


def test_drills_of_a_progressive_game_have_caps(tmp_path):
    rules = Rules(dice=3, progressive="step")
    deals = in_node(tmp_path, rules, ["game/drills.js"], DEALS, [3] * 100, players=3)
    assert sum(deal["cap"] is not None for deal in deals) > 80
