"""The computer players, on every game that advises them. benchmarks/strength.py measures them."""

import random

import pytest
from support import keen_decisions

from hexside.core.orders import WriteOrders
from hexside.core.ruling import plain
from hexside.lab.simulation import Played, Simulation, play_out
from hexside.match.dice import Dice
from hexside.match.game import start_playout
from hexside.players import players_for
from hexside.players.greedy import GreedyPlayer
from hexside.players.planner import Planner

LITTLE_WORK = 600


@pytest.fixture
def advised(game):
    if "greedy" not in players_for(game.package):
        pytest.skip("the game has no advice")
    return game


def begun(game, seed, **choices):
    playout = start_playout(game.rules(**choices), Dice(seed))
    playout.begin()
    return playout


def until_turn(playout, players, turn):
    """The actions that the players choose, each played."""
    while playout.to_act and playout.turn < turn:
        side = playout.to_act[0]
        action = players[side].choose(playout.view(side))
        assert action in playout.legal_actions(side)
        playout.play(side, action)
        yield action


def test_greedy_takes_a_pair_from_random(advised):
    rules, lead = advised.rules(), 0
    for names in (["greedy", "random"], ["random", "greedy"]):
        played = Simulation(rules.kit, rules.scenario, rules.options, names, detailed=True).play(1)
        assert played.fault == "" and played.battles
        assert all(points.keys() == set(rules.sides) for points in played.points)
        points = dict(zip(names, played.result.points.values(), strict=True))
        lead += points["greedy"] - points["random"]
    assert lead > 0


def test_the_planner_repeats_itself_and_plays_to_the_end(advised):
    games = [begun(advised, 2) for _ in range(2)]
    seats = [{side: Planner(side, LITTLE_WORK) for side in game.sides} for game in games]
    first, second = (list(until_turn(*each, 2)) for each in zip(games, seats, strict=True))
    assert first == second
    assert play_out(games[0], seats[0], Played(2)).result is not None


def test_a_planner_with_no_time_still_plays_legally(advised):
    playout = begun(advised, 3)
    assert list(until_turn(playout, {s: Planner(s, seconds=0) for s in playout.sides}, 2))


@pytest.mark.parametrize("size,seed", [(0, 4), (0, 5), (-1, 6)])
def test_either_can_take_over_at_any_decision_under_any_options(advised, size, seed):
    pick, book = random.Random(seed), advised.rulebook
    match = advised.start(
        advised.scenarios[size],
        seed=seed,
        off=[rule.id for rule in book.rules.values() if rule.off and pick.random() < 0.3],
        readings={name: pick.choice(list(r.choices)) for name, r in book.readings.items()},
    )
    seen = set()
    for number, (side, _) in enumerate(keen_decisions(match, seed, 300)):
        kind = type(match.position.state.stack[-1])
        if kind not in seen or number % 37 == 0:
            seen.add(kind)
            for player in (GreedyPlayer("a"), Planner("a", LITTLE_WORK)):
                trial, view = match.copy(), match.view(side)
                trial.play(side, player.choose(view))
                assert plain(view.state) == plain(match.view(side).state)


def choices(match, side, player):
    trial, chosen = match.copy(), []
    while side in trial.to_act and len(chosen) < 40 and trial.turn == match.turn:
        chosen.append(player.choose(trial.view(side)))
        rolls = trial.position.state.rolls
        trial.play(side, chosen[-1])
        if trial.position.state.rolls > rolls or chosen[-1].verb == "send":
            break
    return chosen


@pytest.mark.parametrize("make", [GreedyPlayer, lambda seed: Planner(seed, LITTLE_WORK)])
def test_neither_the_dice_to_come_nor_an_enemys_orders_change_a_choice(advised, make):
    match = begun(advised, 7)
    for _ in keen_decisions(match, 7):
        step = match.position.state.stack[-1]
        if isinstance(step, WriteOrders) if match.rules.secret_orders else step.is_phase:
            break
    side, other = match.to_act[0], match.copy()
    other._pick = Dice(8).pick
    for enemy in other.to_act[1:]:
        writer = GreedyPlayer("enemy")
        while (action := writer.choose(other.view(enemy))).verb != "send":
            other.play(enemy, action)
        assert other.position.state.secrets != match.position.state.secrets
    assert choices(match, side, make("a")) == choices(other, side, make("a"))
