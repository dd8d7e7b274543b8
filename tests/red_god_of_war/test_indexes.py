"""What is kept at hand must never outlive the facts that it was worked out from."""

import pytest
from msgspec.structs import replace
from red_god_of_war.staging import Table, german, several, soviet
from support import RGW

import hexside
from hexside.games.red_god_of_war.attackers import open_attacks
from hexside.games.red_god_of_war.command import able_to_act
from hexside.games.red_god_of_war.movement import movement_range
from hexside.games.red_god_of_war.numbers import Weather
from hexside.games.red_god_of_war.units import Supply
from hexside.hexes.board import Board
from hexside.hexes.discs import Discs
from hexside.hexes.grid import Grid
from hexside.hexes.labels import Numbering
from hexside.match.cases import Case, stage

GAME = hexside.load_game(RGW)
UNITS = {
    "army": {"side": "soviet", "type": "hq", "hex": "1008", "supply_points": 1},
    "tanks": {"side": "soviet", "type": "tank", "hq": "army", "hex": "1010"},
    "foe": {"side": "german", "hex": "1011"},
}


def staged(phase):
    return stage(Case(RGW, phase=phase, side="soviet", units=UNITS), GAME)


def offers(match):
    return set(map(str, match.legal_actions("soviet")))


def overrule(match, words):
    match.play("soviet", f"override {words}")
    match.play("german", "consent")


@pytest.mark.parametrize("top", ["flat", "pointy"])
@pytest.mark.parametrize("wrap", [False, True])
def test_a_disc_holds_the_hexes_within_its_radius(top, wrap):
    grid = Grid(6, 4, top, wrap=wrap)
    board = Board(grid, Numbering(), dict.fromkeys(list(Numbering().cells(grid))[1:], ("clear",)))
    discs = Discs(board)
    for centre in board.hexes:
        for radius in (0, 1, 2, 4, 999):
            within = [where for where in board.hexes if board.distance(centre, where) <= radius]
            assert sorted(discs.around(centre, radius)) == within


@pytest.mark.parametrize(
    "phase,offer",
    [("movement", "select tanks"), ("movement", "overrun 1011"), ("combat", "attack 1011")],
)
def test_an_army_stops_when_its_hq_is_removed_and_goes_on_when_it_is_back(phase, offer):
    match = staged(phase)
    assert offer in offers(match)
    overrule(match, "remove army")
    assert offer not in offers(match)
    assert not match.check("soviet", offer).legal
    overrule(match, "add army 1008")
    assert offer in offers(match)


def test_a_move_that_is_checked_or_undone_leaves_the_offers_as_they_were():
    match = staged("movement")
    match.play("soviet", "select tanks")
    before = offers(match)
    assert match.check("soviet", "move 1009").legal
    assert offers(match) == before
    match.play("soviet", "move 1009")
    assert offers(match) == {"select army", "done"}
    match.play("soviet", "undo")
    assert offers(match) == before


def test_an_hq_that_is_added_or_moved_supports_from_where_it_stands():
    match = staged("combat")
    for action in ("attack 1011", "commit tanks"):
        match.play("soviet", action)
    assert "spend-supply army" in offers(match)
    overrule(match, "move army 1005")
    overrule(match, "add guards 1006 side=soviet type=hq supply_points=1")
    assert {offer for offer in offers(match) if "spend" in offer} == {"spend-supply guards"}


CROWD = {
    "army": soviet("1008", "hq"),
    "corps": german("1012", "hq"),
    "late": german("", "hq", arrives=3, entry=["0101"]),
    "tanks": soviet("1009", "tank", hq="army"),
    "rifles": soviet("1009", steps=2),
    "scouts": soviet("1009"),
    "foe": german("1010"),
    **several("guards", 2, soviet("0910", size="division")),
}


@pytest.mark.parametrize(
    "words",
    [
        "move tanks 0505",
        "move guards1 1009",
        "move army 0910",
        "move corps 1010",
        "flip rifles",
        "flip army",
        "remove army",
        "remove foe",
        "remove scouts",
        "add late 1010",
        "add new 0910 side=soviet type=hq",
    ],
)
def test_after_any_change_the_indexes_are_those_of_a_rebuild_and_no_copy_is_touched(words):
    table = Table("movement", CROWD)
    rules, play = table.match.rules, table.match.position
    twin = play.copy()
    assert twin.indexes() == play.indexes()
    table.overrule(words)
    for each in (play, twin):
        assert each.indexes() == rules.position(each.state.copy()).indexes()


def test_a_hex_is_marked_full_for_a_kind_of_unit_exactly_at_its_limit():
    units = CROWD | several("pair", 2, soviet("0505")) | {"lone": soviet("0505", size="corps")}
    play = Table("movement", units).match.position
    marked = [{play.board.hexes[number] for number in kind} for kind in play.full]
    assert marked == [{"1009"}, {"0910"}]
    assert play.awaited == {"late"}


def test_an_owners_stacking_limit_of_one_other_unit_is_kept():
    units = {"u": soviet("1010"), "other": soviet("1011")}
    table = Table("movement", units, numbers={"stacking": {"others": 1}})
    table.play("select u")
    table.refuses("move 1011", "stacking")


def test_an_overrun_is_offered_as_soon_as_its_unit_is_in_combat_supply():
    table = Table("movement", CROWD | {"tanks": CROWD["tanks"] | {"supply": "general"}})
    play = table.match.position
    assert table.offers("overrun") == []
    play.change(table["tanks"], supply=Supply.COMBAT)
    assert table.offers("overrun") == ["1010"]


def test_a_copy_does_not_share_its_answers():
    play = Table("combat", CROWD).match.position
    assert open_attacks(play, "soviet")
    twin = play.copy()
    assert open_attacks(twin, "soviet") is not open_attacks(play, "soviet")


def test_a_sides_hqs_are_listed_on_and_off_the_map():
    play = Table("combat", CROWD).match.position
    assert [hq.id for hq in play.every_hq("german")] == ["corps", "late"]
    assert [hq.id for hq in play.headquarters("german")] == ["corps"]


def test_the_open_attacks_are_kept_until_a_track_changes():
    play = Table("combat", CROWD).match.position
    attacks = open_attacks(play, "soviet")
    assert attacks and open_attacks(play, "soviet") is attacks
    play.track(targets=("1010",))
    assert open_attacks(play, "soviet") == []


def test_a_range_of_movement_is_kept_for_its_own_unit_until_a_unit_or_a_track_changes():
    table = Table("combat", CROWD)
    play, tanks = table.match.position, table["tanks"]
    reach = movement_range(play, tanks)
    assert movement_range(play, tanks) is reach and "1004" in reach
    assert "1004" not in movement_range(play, table["guards1"])
    assert "1004" in movement_range(play, tanks)
    play.track(weather=Weather.MUD)
    assert "1004" not in movement_range(play, tanks) and "1005" in movement_range(play, tanks)
    play.place(table["foe"], "1005")
    assert "1005" not in movement_range(play, tanks)


def test_who_is_able_to_act_under_a_command_is_kept_for_one_side_while_units_only_move():
    table = Table("combat", CROWD)
    play = table.match.position
    able, roster = able_to_act(play, "soviet"), play.roster
    play.place(table["foe"], "1005")
    assert able_to_act(play, "soviet") is able and play.roster is roster
    assert able_to_act(play, "german").movers == ({}, {})


def test_of_a_command_only_mechanized_units_in_combat_supply_are_tried_for_overruns():
    units = {"horse": soviet("1515", "cavalry"), "dry": soviet("1515", "tank", supply="general")}
    play = Table("movement", CROWD | units).match.position
    assert able_to_act(play, "soviet").overrunners == ["tanks"]


def rebuilt(table):
    return table.match.rules.position(table.match.position.state.copy()).indexes()


def test_an_hq_commands_itself_its_own_units_and_the_independent_ones_of_its_side():
    hqs = {"one": soviet("1010", "hq"), "two": soviet("1010", "hq"), "corps": german("0303", "hq")}
    units = hqs | {"own": soviet("1011", hq="one"), "loose": soviet("1011")}
    assert Table("combat", units).match.position.roster.commands == {
        "one": ["one", "own", "loose"],
        "two": ["two", "loose"],
        "corps": ["corps"],
    }


def test_a_new_unit_that_is_taken_back_leaves_no_trace():
    table = Table("combat", CROWD)
    play = table.match.position
    before, length = rebuilt(table), len(play.journal)
    play.put(replace(table["army"], id="new"))
    assert "new" in play.roster.hqs["soviet"]
    play.rewind(length)
    assert play.indexes() == before


def test_a_hex_may_change_sides_in_either_order_as_it_does_when_a_record_is_patched():
    table = Table("combat", CROWD)
    play = table.match.position
    play.place(table["tanks"], "1010")
    play.eliminate(table["foe"])
    assert play.indexes() == rebuilt(table)


def test_a_unit_that_is_placed_is_no_longer_awaited():
    table = Table("combat", CROWD)
    play = table.match.position
    play.place(table["late"], "0101")
    assert play.indexes() == rebuilt(table) and not play.awaited


@pytest.mark.parametrize("unit,awaited", [("corps", {"late", "corps"}), ("foe", {"late"})])
def test_an_eliminated_unit_is_awaited_only_if_it_is_an_hq(unit, awaited):
    table = Table("combat", CROWD)
    play = table.match.position
    play.eliminate(table[unit])
    assert play.indexes() == rebuilt(table) and play.awaited == awaited


def test_an_eliminated_unit_is_no_longer_offered():
    table = Table("movement", CROWD)
    assert "tanks" in table.offers("select")
    table.match.position.eliminate(table["tanks"])
    assert "tanks" not in table.offers("select")


def test_marking_one_counter_leaves_the_rest_of_its_stack():
    table = Table("combat", CROWD)
    play = table.match.position
    play.change(table["guards1"], supply=Supply.GENERAL)
    assert play.stack("0910") == (table["guards1"], table["guards2"])
