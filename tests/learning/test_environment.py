import copy
import pickle
import random
import re
import subprocess
import sys
from math import sqrt
from statistics import fmean, stdev

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import FlattenObservation

from support import DATA, ROOT
from threes_away import InputError, Rules, advise, environment, lineup, odds

TWO = Rules(dice=2)
GAMES = {
    "average": {},
    "beat": {"beat": 5, "tie_value": "1/3"},
    "skip and flip": {"beat": 2, "rules": Rules(dice=3, skip=True, bottoms="flip")},
    "zeros": {"rules": Rules(dice=3, keep_zeros=True, called_bottoms=True, zero_face=6)},
    "midnight": {"players": 2, "rules": Rules.preset("midnight", dice=3)},
    "negative": {"players": 2, "seat": 2, "rules": Rules(dice=2, scoring=lambda d: d[0] - 4)},
    "moon": {"players": 3, "seat": 3, "rules": Rules(dice=2, moon="build", ties="split")},
    "caps": {"players": 3, "seat": 2, "rules": Rules(dice=2, progressive="step")},
    "match": {"players": 2, "seat": 2, "rounds": 2, "rules": Rules(dice=2, moon="throw")},
    "line-up": {"seat": 2, "opponents": ["twos", "slip:0.5"], "rules": TWO},
    "drawn": {"seat": 2, "opponents": ["twos", "hasty"], "rules": Rules.preset("tripps", dice=1)},
    "stretch": {"opponents": ["twos"], "rules": Rules(dice=2, progressive="stretch")},
}


def best(info):
    return int(numpy.nanargmax(info["values"]))


def episode(env, choose, seed=None):
    """Play one episode. Return each step's observation, info and action, and the reward."""
    (observation, info), steps, is_over = env.reset(seed=seed), [], False
    while not is_over:
        steps.append((observation, info, choose(info)))
        observation, reward, is_over, _, info = env.step(steps[-1][2])
        assert observation in env.observation_space
    return steps, reward


def is_about(samples, mean):
    return abs(fmean(samples) - mean) < 4 * stdev(samples) / sqrt(len(samples))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
def test_it_passes_gymnasiums_checks(game):
    check_env(environment(**GAMES[game]))


@pytest.mark.parametrize("game", GAMES)
def test_the_reward_to_expect_is_the_first_value_less_the_regret(game):
    env, chance, surprises = environment(**GAMES[game]), random.Random(1), []

    def careless(info):
        assert (env.action_masks() == ~numpy.isnan(info["values"])).all()
        legal = numpy.flatnonzero(info["action_mask"])
        return best(info) if chance.random() < 0.7 else chance.choice(legal)

    env.reset(seed=1)
    for _ in range(1500):
        steps, reward = episode(env, careless)
        regret = sum(numpy.nanmax(info["values"]) - info["values"][a] for _, info, a in steps)
        surprises.append(reward + regret - numpy.nanmax(steps[0][1]["values"]))
    assert is_about(surprises, 0)


@pytest.mark.parametrize("game", ["average", "beat", "skip and flip", "caps", "midnight", "match"])
def test_an_observation_puts_the_same_question_to_the_advisor(game):
    env, rules = environment(**GAMES[game]), GAMES[game].get("rules", Rules())
    named = {k: v for k, v in GAMES[game].items() if k not in ("players", "seat")}
    for observation, info, _ in (s for seed in range(40) for s in episode(env, best, seed)[0]):
        throw, rest = observation[: rules.dice].tolist(), observation[rules.dice :].tolist()
        score, skipped, beat, held_by, players, seat, number, *more = rest
        facts = {"kept": list(filter(None, more))} if rules.scoring else {"score": score}
        if players > 1:
            facts |= {"players": players, "seat": seat, "round": number or None}
            facts |= {"beat": beat, "held_by": held_by} if held_by else {}
            facts |= {"at_table": 3} if game == "caps" and not number else {}
            facts |= {"totals": more} if game == "match" else {}
        advice = advise(list(filter(None, throw)), skipped=bool(skipped), **named, **facts)
        found = {}
        for action in numpy.flatnonzero(info["action_mask"]):
            faces = [7 - f if action >> (rules.dice + i) & 1 else f for i, f in enumerate(throw)]
            keep = advice.move([f for i, f in enumerate(faces) if action >> i & 1]).keep
            found[keep] = abs(info["values"][action])
        assert found == {move.keep: move.value for move in advice.moves}


@pytest.mark.parametrize("house", [{}, {"ties": "tied", "replay_order": "random"}])
def test_values_are_those_of_the_best_reply_to_the_line_up(house):
    """With one die the learner's throw is its score, so its six values average to its chance."""
    rules, values = Rules(dice=1, bottoms="flip", **house), {}
    others = [lambda dice: dice, "perfect"]  # the first never turns a die over
    env = environment(opponents=others, rules=rules)
    for seed in range(60):
        observation, info = env.reset(seed=seed)
        values[observation[0]] = numpy.nanmax(info["values"])
    replied, even = (lineup(["best", first, "perfect"], rules=rules) for first in others)
    assert fmean(values.values()) == pytest.approx(replied.players[0].chance, abs=1e-9)
    assert replied.players[0].chance > even.players[0].chance + 0.01


def test_in_a_drawn_replay_the_values_do_not_tell_the_order_of_those_to_come():
    rules = Rules(dice=1, bottoms="flip", replay_order="random")
    env, values = environment(opponents=[lambda dice: dice, "perfect"], rules=rules), {}
    for seed in range(1500):
        env.reset(seed=seed)
        observation, _, is_over, _, info = env.step(
            1
        )  # with one die, any later turn is in a replay
        if not is_over and observation[5:7].tolist() == [3, 1]:  # three players, and the first seat
            values.setdefault(observation[0], set()).add(numpy.nanmax(info["values"]))
    assert [len(each) for each in values.values()] == [1] * 6


def test_a_moon_before_the_learners_turn_is_an_episode_with_no_dice():
    env = environment(players=2, seat=2, rules=Rules(dice=1, moon="throw"))
    lost = [e for e in (episode(env, best, seed) for seed in range(60)) if not e[0][0][0][0]]
    assert {(len(steps), steps[0][2], reward) for steps, reward in lost} == {(1, 0, 0)}


def test_best_play_gets_the_solvers_value():
    env = environment(beat=5)
    assert is_about([episode(env, best, seed)[1] for seed in range(3000)], odds(beat=5).value)


def test_a_seed_fixes_the_opponents_and_the_dice():
    def run(seed):
        env = environment(**GAMES["line-up"])
        env.reset(seed=seed)
        return [[o.tolist() for o, _, _ in episode(env, best)[0]] for _ in range(20)]

    assert run(1) == run(1) != run(2)


@pytest.mark.parametrize(
    ("keywords", "reward"),
    [
        ({}, -30),
        ({"rules": Rules(zero_face=6)}, -25),
        ({"rules": Rules.preset("midnight", dice=3)}, 0),
        ({"beat": 30}, 0),
        ({"players": 3, "seat": 1}, 0),
        ({"players": 2, "rounds": 2, "rules": Rules(dice=3, moon="throw")}, 0),
    ],
)
def test_an_illegal_action_is_the_worst_end(keywords, reward):
    assert episode(environment(**keywords), lambda info: 0, seed=1)[1] == reward


def test_it_works_in_a_vector_environment():
    envs = gymnasium.make_vec(environment(beat=5).spec, 2)
    _, info = envs.reset(seed=1)
    assert info["values"].shape == numpy.stack(envs.call("action_masks")).shape == (2, 32)
    assert info["action_mask"][0][envs.single_action_space.sample(info["action_mask"][0])]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"seat": 2}, "needs players="),
        ({"rounds": 3}, "a match needs players="),
        ({"players": 3, "seat": 4}, "from 1 to 3"),
        ({"players": 3, "beat": 5}, "earlier seats set"),
        ({"players": 4, "opponents": ["ones"]}, "these opponents make 2 players"),
        ({"opponents": [f"{DATA / 'bots.py'}:coin"], "rules": TWO}, "no action has an exact"),
        ({"rules": Rules(dice=17)}, "the limit is 65,536"),
        ({"playrs": 3}, "did you mean players"),
    ],
)
def test_bad_arguments_are_refused(keywords, cause):
    random.seed(1)
    with pytest.raises(InputError, match=cause):
        environment(**keywords)


def test_a_step_needs_an_episode_and_an_action():
    env = environment()
    episode(env, best, seed=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    env.reset()
    with pytest.raises(InputError, match="from 0 to 31"):
        env.step(32)


def test_a_match_says_whom_its_values_are_for(caplog):
    environment(opponents=["twos"], rounds=2, rules=TWO)
    assert "assume that the other player is perfect" in caplog.text


def test_without_gymnasium_only_the_call_fails_and_it_names_the_extra():
    program = (
        "import sys; sys.modules['gymnasium'] = None; from threes_away import *; environment()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "needs Gymnasium" in done.stderr
    assert "pip install '.[rl]'" in done.stderr


def test_the_learner_in_the_docs(capsys):
    page = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8")
    program, printed = re.findall(r"^```(?:python|text)\n(.*?)^```", page, re.M | re.S)[:2]
    exec(program, {})
    assert capsys.readouterr().out == printed


def pickled(env):
    return pickle.loads(pickle.dumps(env))


def next_steps(env, count=25):
    """Keep one die or two at every throw, across episodes, and return all that is seen."""
    seen = []
    for step in range(count):
        legal = numpy.flatnonzero(env.action_masks())
        observation, reward, is_over, _, info = env.step(legal[step % 2 % len(legal)])
        seen.append((observation.tolist(), reward, str(info), env.action_space.sample()))
        if is_over:
            env.reset()
    return seen


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_continues_exactly_as_the_original_would(game):
    env = environment(**GAMES[game])
    env.reset(seed=5)
    env.action_space.seed(5)
    next_steps(env, 7)
    ways = [copy.copy, copy.deepcopy, pickled][: 2 if game == "negative" else 3]  # has a lambda
    copies = [way(env) for way in ways]
    assert [next_steps(each) for each in copies] == [next_steps(env)] * len(ways)


def test_a_copy_can_be_given_other_dice():
    env = environment()
    env.reset(seed=1)
    other = copy.deepcopy(env)
    other.np_random = numpy.random.default_rng(2)
    assert next_steps(other, 3)[0][0] != next_steps(env, 3)[0][0]


@pytest.mark.parametrize(
    "first",
    ["", "threes_away,", "threes_away, importlib.util as u; u.find_spec('gymnasium'); import"],
)
def test_gymnasium_knows_the_name_whichever_is_imported_first(first):
    program = f"""import {first} gymnasium
made = gymnasium.make("threes_away:ThreesAway-v0", beat=5, render_mode=None)
import threes_away
own = threes_away.environment(beat=5)
assert (made.reset(seed=1)[0] == own.reset(seed=1)[0]).all()
assert (made.action_masks() == own.action_masks()).all()"""
    subprocess.run([sys.executable, "-W", "error", "-c", program], check=True)


def test_a_render_mode_is_refused_with_the_error_that_trainers_catch():
    with pytest.raises(TypeError, match="draws nothing"):
        gymnasium.make("ThreesAway-v0", render_mode="rgb_array")


@pytest.mark.parametrize("game", ["match", "negative"])
def test_the_documented_wrapper_leaves_nothing_below_zero(game):
    plain, wrapped = environment(**GAMES[game]), FlattenObservation(environment(**GAMES[game]))
    assert plain.observation_space.start.min() < 0 == wrapped.observation_space.low.min()
    lowest = 0
    for seed in range(200):
        (steps, _), (flat_steps, _) = episode(plain, best, seed), episode(wrapped, best, seed)
        for (observation, *_), (flat, *_) in zip(steps, flat_steps, strict=True):
            assert (gymnasium.spaces.unflatten(plain.observation_space, flat) == observation).all()
            lowest = min(lowest, *observation)
    assert lowest < 0
    assert (wrapped.get_wrapper_attr("action_masks")() == plain.action_masks()).all()
