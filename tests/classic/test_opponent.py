"""The computer players, on games that are made from data alone."""

import random

import pytest
from classic.test_any_settings import random_game
from classic_games import at, blue, red
from msgspec.structs import replace
from support import keen_decisions

from hexside.games.classic.advice.fights import Fights, Odds, Party
from hexside.games.classic.advice.stakes import Stakes
from hexside.games.classic.attackers import Battle, able_to_join
from hexside.games.classic.odds import assess
from hexside.players.greedy import GreedyPlayer
from hexside.players.planner import Planner

LITTLE_WORK = 600


def play_to_the_end(folder, seed):
    """Random play begins it, so that the players take over in the middle of something."""
    pick = random.Random(seed)
    match = random_game(folder, pick).start(seed=seed)
    for _ in keen_decisions(match, seed, pick.randrange(1, 40)):
        pass
    players = {"blue": GreedyPlayer("a"), "red": Planner("b", LITTLE_WORK)}
    for _ in range(800):
        if match.result:
            return match
        side = match.to_act[0]
        view = match.view(side)
        before = view.state.copy()
        action = players[side].choose(view)
        assert view.state == before
        match.play(side, action)
    raise AssertionError(f"the game does not end: {side} {action} at {view.state.stack[-1]}")


@pytest.mark.parametrize("seed", range(6))
def test_the_players_finish_a_game_under_any_settings(tmp_path, seed):
    match = play_to_the_end(tmp_path, seed)
    assert list(match.rules.faults(match.position)) == []


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_odds_are_the_umpires(tmp_path, seed):
    """Wherever rounding, or a choice between terrain and hexsides, cannot come between them."""
    match, compared = random_game(tmp_path, random.Random(seed)).start(seed=seed), 0
    play = match.position.copy()
    play.settings = replace(play.settings, combat=replace(play.settings.combat, rounding="keep"))
    fights = Fights(play, Stakes(play))
    for where, stack in play.stacks.items():
        side = play.enemy_of(stack[0].side)
        for unit in able_to_join(play, side, Battle((where,))):
            exact = assess(play, side, Battle((where,), (unit.id,)))
            assert fights.estimate([unit], stack).chances == exact.chances, exact.note
            compared += 1
    assert compared


@pytest.fixture(params=[GreedyPlayer, Planner])
def choices(request):
    """What a player does, up to the next roll or the end of the step that it is asked at."""

    def choices(table):
        match, player, chosen = table.match, request.param("a"), []
        side = match.to_act[0]
        while match.to_act and match.to_act[0] == side and "done" not in chosen:
            action = player.choose(match.view(side))
            match.play(side, action)
            chosen.append(str(action))
        return chosen

    return choices


def commits(chosen):
    return {action.removeprefix("commit ") for action in chosen if action.startswith("commit")}


LOCKING = {"zones": {"kind": "locking"}, "attacks": {"compulsory": True}}


def test_it_masses_for_an_attack(choices):
    table = at("movement", a=blue("6-4", "1007"), b=blue("6-4", "0807"), d=red("3-4", "1010"))
    choices(table)
    assert commits(choices(table)) == {"a", "b"}


def test_it_makes_no_attack_that_can_only_lose(choices):
    assert choices(at("combat", a=blue("2-4", "1009"), d=red("9-4", "1010"))) == ["done"]


def test_it_keeps_out_of_a_zone_where_it_would_have_to_attack_at_bad_odds(choices):
    rules = LOCKING | {"victory": {"hexes": [{"at": "1010", "points": 5}]}}
    table = at("movement", rules, a=blue("2-4", "1007"), d=red("9-0", "1010"))
    choices(table)
    assert not table.match.position.in_zone("blue", table["a"].hex)


def test_it_soaks_off_with_its_weakest_unit(choices):
    ours = {"a": blue("8-4", "1009"), "b": blue("8-4", "1009"), "c": blue("1-4", "1009")}
    rules = LOCKING | {"stacking": {"limit": 3}}
    chosen = choices(at("combat", rules, **ours, d=red("4-4", "1010"), e=red("9-4", "1110")))
    assert (chosen[0], commits(chosen)) == ("attack 1010", {"a", "b"})


def test_it_attacks_several_hexes_at_once_where_it_must(choices):
    rules = {"attacks": {"compulsory": True, "several_hexes": True}}
    table = at("combat", rules, a=blue("8-4", "1009"), d=red("1-4", "1010"), e=red("1-4", "1110"))
    assert sorted(choices(table)) == ["attack 1010", "attack 1110", "commit a", "resolve"]


def test_it_spends_the_air_points_that_raise_the_odds_and_no_more(choices):
    rules = {"start": {"air_points": {"blue": 5}}}
    assert "air 2" in choices(at("combat", rules, a=blue("14-4", "1009"), d=red("4-4", "1010")))


@pytest.mark.parametrize("attack,fired", [(8, {"g"}), (40, set())])
def test_its_guns_fire_in_defence_if_that_lowers_the_odds(choices, attack, fired):
    units = {"a": blue(f"{attack}-4", "1009"), "d": red("2-4", "1010")}
    rules = {"artillery": {"defensive": True}}
    table = at("combat", rules, **units, g=red("2-1-3", "1012", range=2))
    table.do("attack 1010", "commit a", "resolve")
    assert commits(choices(table)) == fired


def test_it_pays_for_an_exchange_with_the_cheapest_unit_that_is_enough(choices):
    ours = {"a": blue("7-4", "1009"), "b": blue("4-4", "0910"), "c": blue("1-4", "1110")}
    table = at("combat", **ours, d=red("4-4", "1010"))
    table.do("attack 1010", "commit a", "commit b", "commit c", "resolve", 1)
    assert choices(table)[0] == "lose b"


@pytest.mark.parametrize("exchange,paid", [("equal", "a"), ("half", "b")])
def test_it_expects_to_pay_for_defenders_that_an_exchange_only_drives_back(exchange, paid):
    rules = {"results": {"EX": {"exchange": exchange, "defender_retreat": 1}}}
    rules["results"]["DR"] = {"defender_retreat": 1}
    ours = {"a": blue("6-4", "1009"), "b": blue("3-4", "0910")}
    play = at("combat", rules, **ours, d=red("6-4", "1010")).match.position
    stakes = Stakes(play)
    parties = Party([play.units["a"], play.units["b"]]), Party([play.units["d"]])
    free, dear = (
        Fights(play, stakes).gain(Odds({code: 6}), *parties, close=True) for code in ("DR", "EX")
    )
    assert free - dear == pytest.approx(sum(stakes.steps(play.units[paid]))) and free > dear


def test_it_advances_into_an_objective(choices):
    rules = {"victory": {"hexes": [{"at": "1010", "points": 5}]}}
    table = at("combat", rules, a=blue("8-4", "1009"), d=red("2-4", "1010"), e=red("1-4", "0101"))
    table.do("attack 1010", "commit a", "resolve", 6)
    assert choices(table)[0] == "advance a"


def test_it_marches_for_its_exit_and_leaves(choices):
    rules = {"victory": {"exits": {"blue": "north"}}}
    table = at(
        "movement", rules, a=blue("4-4", "1003"), b=blue("4-4", "0806"), d=red("4-4", "1515")
    )
    choices(table)
    assert table["a"].exited and table["b"].hex.endswith("02")


def test_it_stays_within_its_supply(choices):
    rules = {"supply": {"sources": {"blue": "1005"}, "length": 3, "attack": 0.5}}
    table = at("movement", rules, a=blue("4-4", "1005"), d=red("4-4", "1018"))
    choices(table)
    assert table.match.position.board.distance("1005", table["a"].hex) == 3


def test_it_moves_no_more_units_than_a_phase_allows(choices):
    rules = {"sequence": {"phases": [{"kind": "movement", "most": 1}, "combat"]}}
    table = at(
        "movement", rules, a=blue("4-4", "1003"), b=blue("4-4", "0803"), d=red("4-4", "1015")
    )
    assert [action.split()[0] for action in choices(table)] == ["select", "move", "done"]
