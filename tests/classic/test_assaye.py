"""A game that we did not design. What is expected is read from its own files."""

import csv
import random
from fractions import Fraction

import pytest
from classic.assaye import SAMPLE, TURNS, convert
from classic_games import Table
from support import hexside as command

import hexside

pytestmark = pytest.mark.skipif(not SAMPLE.is_dir(), reason="the shared sample tables are absent")

SIDES = {"0": "british", "1": "maratha"}


def cells(name):
    return list(csv.reader((SAMPLE / name).read_text(encoding="utf-8").splitlines()))


def counters():
    header, *rows = cells("unit.csv")
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def by_hex(name):
    return {f"{m:02}{n:02}": c for m, row in enumerate(cells(name)) for n, c in enumerate(row)}


def distance(a, b):
    """Rows are counted from 0, and the odd ones lie half a hex to the east."""
    down = abs(int(a[:2]) - int(b[:2]))
    east_a, east_b = (2 * int(where[2:]) + int(where[:2]) % 2 for where in (a, b))
    return down + max(0, abs(east_a - east_b) - down) // 2


def printed_result(attack, defense, die):
    header, *rows = cells("CRT.csv")
    odds = [Fraction(a) / Fraction(b) for a, b in (h[1:].split(":") for h in header[1:])]
    column = max(1, sum(each <= Fraction(attack, defense) for each in odds))
    return next(row[column] for row in rows if row[0] == str(die))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return convert(tmp_path_factory.mktemp("assaye"))


@pytest.fixture(scope="module")
def game(folder):
    return hexside.load_game(folder)


def staged(game, phase, **places):
    """The battle's own map, with only these counters on it. `u12` is counter 12."""
    units = {key[1:]: {"hex": where} for key, where in places.items()}
    return Table(game, phase, units, {"start": {"forces": False}}, scenario="battle")


def test_the_tables_are_read_as_they_are(folder):
    for theirs, ours in (("CRT.csv",) * 2, ("unit.csv",) * 2, ("terrain.csv", "hexes.csv")):
        assert (folder / ours).read_bytes() == (SAMPLE / theirs).read_bytes()
    assert "0 problems, 0 warnings" in command("check", folder).stdout


def test_each_counter_has_its_values_and_its_place(game):
    places = {cell: where for where, cell in by_hex("place.csv").items()}
    units = game.start().position.units
    assert units.keys() == counters().keys()
    for key, row in counters().items():
        unit = units[key]
        words = SIDES[row["side"]], row["label"], row["pad"].lower(), row["size"], places[key]
        assert (unit.side, unit.name, unit.type, unit.size, unit.hex) == words
        numbers = [int(row[name]) for name in ("combat", "combat", "movement", "range", "VP")]
        assert [unit.attack, unit.defense, unit.movement, unit.range, unit.points] == numbers


def test_each_hex_has_its_terrain_and_its_neighbours(game):
    board, ground = game.start().position.board, by_hex("terrain.csv")
    assert {where: set(board.terrain[where]) for where in board.hexes} == {
        where: {kind} for where, kind in ground.items()
    }
    for here in ground:
        assert set(board.neighbours[here]) == {h for h in ground if distance(here, h) == 1}


def test_each_cell_of_the_combat_table_is_reached_by_its_odds(game):
    table = game.start().position.charts.tables["combat"]
    # Against 12, these strengths are at, just below and beyond every column.
    for attack in range(1, 90):
        column = table.shifted(table.odds(attack, 12)[0], 0)
        for die in range(1, 7):
            assert table.result(column, die) == printed_result(attack, 12, die)


def test_wellesley_rides_from_the_ford_as_far_as_the_costs_allow(game):
    price = {name: int(cost) for name, cost, _ in cells("terrain_type.csv")[1:]}
    ground, allowance = by_hex("terrain.csv"), int(counters()["1"]["movement"])
    spent, queue = {"1515": 0}, ["1515"]
    for here in queue:
        for there in (where for where in ground if distance(here, where) == 1):
            cost = spent[here] + price[ground[there]]
            if cost < spent.get(there, allowance + 1):
                spent[there] = cost
                queue.append(there)
    del spent["1515"]
    reach = staged(game, "movement", u1="1515", u14="0019").costs("1")
    assert {where: int(cost) for where, cost in reach.items()} == spent


def test_a_zone_stops_a_unit_but_does_not_hold_it(game):
    table = staged(game, "movement", u1="1010", u14="1009")
    assert {"0909", "1012"} <= table.costs("1").keys()
    table.do("select 1", "move 0909")
    assert not any(offer.startswith("move") for offer in table.offers)


def test_a_gun_fires_over_the_river_and_is_not_hurt(game):
    table = staged(game, "combat", u12="1412", u14="1612", u45="1712")
    table.refuses("attack 1712")
    assert printed_result(4, 7, 1) == "AE"
    table.do("attack 1612", "commit 12", "resolve", 1)
    assert table["12"].hex == "1412"


def press_on(match, pick):
    """Close with the enemy, attack with all who can, and choose the rest by lot."""
    side = match.to_act[0]
    offers = {}
    for action in match.legal_actions(side):
        offers.setdefault(action.verb, []).append(action)
    enemies = [u.hex for u in match.position.units.values() if u.hex and u.side != side]
    if "move" in offers and enemies:
        target = min(enemies, key=lambda where: distance(where, offers["move"][0].hex))
        return side, min(offers["move"], key=lambda action: distance(action.hex, target))
    keenest = ("commit", "resolve", "attack", "select", "advance", "retreat", "lose", *offers)
    return side, pick.choice(next(offers[verb] for verb in keenest if verb in offers))


def test_the_battle_is_fought_to_its_end_and_the_record_verifies(game, tmp_path):
    match, pick, listed, results = game.start(seed=1803), random.Random(1803), counters(), set()
    attackers, target = [], ""
    while match.result is None:
        side, action = press_on(match, pick)
        standing = {unit.hex: key for key, unit in match.position.units.items() if unit.hex}
        ruling = match.play(side, action)
        if action.verb == "attack":
            attackers, target = [], action.hex
        elif action.verb == "commit":
            attackers.append(action.unit)
            assert distance(match.position.units[action.unit].hex, target) <= int(
                listed[action.unit]["range"]
            )
        elif action.verb == "resolve":
            (roll,) = (note.facts for note in ruling.events if "die" in note.facts)
            attack = sum(int(listed[key]["combat"]) for key in attackers)
            defense = int(listed[standing[target]]["combat"])
            assert roll["result"] == printed_result(attack, defense, roll["die"])
            results.add(roll["result"])

    assert results == {cell for row in cells("CRT.csv")[1:] for cell in row[1:]}
    assert match.position.state.turn == TURNS
    fallen = [listed[key] for key, unit in match.position.units.items() if not unit.hex]
    points = {
        side: sum(int(row["VP"]) for row in fallen if row["side"] != number)
        for number, side in SIDES.items()
    }
    assert all(points.values()) and match.result.points == points
    assert match.result.winner == max(points, key=points.get)
    match.save(tmp_path / "assaye.hexgame")
    assert command("verify", tmp_path / "assaye.hexgame").returncode == 0
