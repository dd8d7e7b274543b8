"""Overruns: the way to the target, a point for its hex, and 3 more."""

import pytest
from central_command.gulf import DEFILE, GUNSHIP, Table, iranian, several, soviet, us

ENEMY = soviet("1010")


def tank(where="1007", kind="tank", **fields):
    return us(where, kind, **{"attack": 4} | fields)


def overran(table, target="1010"):
    table.play(f"select mover, overrun {target}")
    return table.said("overruns").facts["cost"], table.cited("overruns")


@pytest.mark.parametrize(
    ("kind", "start", "others", "cost", "clauses"),
    [
        ("tank", "1009", {}, 4, "overrun"),
        ("tank", "1007", {}, 8, "overrun"),
        ("tank", "1009", {"second": soviet("1011")}, 6, "overrun"),
        ("motorized", "1009", {}, 5, "overrun"),
        ("armoured-recon", "1007", {}, 6, "overrun 5.4"),
        ("armoured-recon", "1009", {}, 4, "overrun"),
        ("armoured-recon", "1008", {"second": soviet("1011")}, 7, "overrun 5.4"),
    ],
)
def test_an_overrun_needs_exactly_its_cost(kind, start, others, cost, clauses):
    """CC-base-overrun, CC-5.4."""

    def table(movement):
        mover = tank(start, kind, movement=movement)
        return Table(terrain=DEFILE, mover=mover, enemy=soviet("1010"), **others)

    assert overran(table(cost)) == (str(cost), clauses)
    refusal = "overrun 5.4" if kind == "armoured-recon" else "overrun"
    facts = table(cost - 1).play("select mover").refuses("overrun 1010", refusal)
    assert (facts["cost"], facts["left"]) == (str(cost), str(cost - 1))


def test_an_overrun_is_made_from_the_cheapest_hex_that_has_room():
    """CC-base-overrun, CC-base-stacking."""

    def start(**others):
        table = Table(mover=tank("1008", movement=20), enemy=soviet("1010"), **others)
        overran(table)
        return table["mover"].hex

    assert start(**several(3, us("1009"))) == "1009"
    assert start(**several(4, us("1009"))) in ("0910", "1110")


def test_the_ruling_names_the_rough_start_and_the_river_that_make_no_difference():
    """CC-5.0a, CC-5.0b."""
    terrain = DEFILE | {"1009": "rough", "1009-1010": "river", "1013-1014": "road"}
    enemies = {"enemy": soviet("1010"), "other": soviet("1014")}
    table = Table(terrain=terrain, mover=tank("1007", movement=10), **enemies)
    assert overran(table) == ("10", "overrun 5.0a 5.0b")
    assert table.said("overruns").facts["start"] == table["mover"].hex == "1009"
    table = Table(terrain=terrain, mover=tank("1013"), **enemies)
    assert overran(table, "1014") == ("4", "overrun")


def test_what_cannot_be_overrun():
    """CC-base-overrun, CC-5.0a, CC-12.1."""
    terrain = DEFILE | {"1005": "rough", "1015-1016": "water"}
    table = Table(
        terrain=terrain,
        mover=tank("1006"),
        rough=soviet("1005"),
        friend=us("1007"),
        strong=soviet("1008", defense=13),
        far=soviet("1016"),
        shore=tank("1015"),
    )
    assert table.play("select mover").offers("overrun") == []
    table.refuses("overrun 1005", "5.0a")
    table.refuses("overrun 1007", "overrun", "no enemy")
    table.refuses("overrun 1016", "overrun", "cannot reach")
    table.play("deselect, select shore").refuses("overrun 1016", "overrun", "cannot reach")
    table = Table(mover=tank("1009"), strong=soviet("1010", defense=13))
    table.play("select mover").refuses("overrun 1010", "12.1")


def test_closed_terrain_is_left_only_by_a_way_that_is_open_or_a_fallen_bridge():
    """CC-1.2b, CC-5.0b."""
    mountain = DEFILE | {"1009": ("mountain", "tunnel"), "1008-1009": "track"}
    bridge = mountain | {"1009-1010": ("track", "river")}
    units = {"mover": tank("1009"), "enemy": soviet("1010")}
    Table(terrain=mountain, **units).play("select mover").refuses("overrun 1010", "1.2b overrun")
    table = Table(terrain=bridge, conditions={"destroyed": ["1009-1010"]}, **units)
    assert overran(table) == ("4", "overrun 5.0a 5.0b")
    table = Table(terrain=bridge, conditions={"tunnel_blocked": True}, **units)
    table.play("select mover").refuses("overrun 1010", "1.2b overrun")


def test_a_closed_hex_beside_the_target_is_no_bar_to_an_overrun_from_another():
    """CC-1.2b."""
    terrain = {"1110": "mountain", "1009-1110": "track"}
    table = Table(terrain=terrain, mover=tank("1009"), enemy=soviet("1010"))
    assert overran(table) == ("4", "overrun")


def test_waived_soft_units_overrun_but_helicopters_never_do():
    """CC-base-overrun."""
    table = Table(
        warn=("CC-base-overrun",),
        rifles=us("1009"),
        cobra=us("1009", GUNSHIP),
        enemy=soviet("1010"),
    )
    table.play("select cobra").refuses("overrun 1010", "overrun", "Only hard units")
    assert table.play("deselect, select rifles").warns("overrun 1010") == ["overrun"]


def test_an_overrun_is_the_move_and_the_attack_of_both_c_and_p():
    """CC-part5a."""
    table = Table(
        warn=("CC-base-movement",),
        mover=tank("1009", "amphibious"),
        rider=us("1009", partner="mover"),
        enemy=soviet("1010", defense=4),
        other=soviet("1012"),
    )
    overran(table)
    assert table.tracks.moved == table.tracks.attacked == ("mover", "rider")
    assert table.play("2").said("Rolled").facts["result"] == "NE"
    table.warns("select mover")
    table.refuses("overrun 1010", "part5a")


@pytest.mark.parametrize(("carrier", "rider"), [(8, 0), (0, 8), (4, 4)])
def test_a_c_and_its_p_enter_the_cleared_hex_together_whichever_has_the_strength(carrier, rider):
    """CC-base-overrun, CC-base-carriers."""
    table = Table(
        mover=tank("1009", "amphibious", attack=carrier),
        rider=us("1009", partner="mover", attack=rider),
        enemy=soviet("1010"),
    )
    overran(table)
    assert table.play("6").said("Overrun of").facts["attack"] == 8
    assert table.cited("carries") == "overrun"
    assert (table["mover"].hex, table["rider"].hex, table["rider"].mounted) == (
        "1010",
        "1010",
        True,
    )
    assert table.due == ("us", "movement")


def test_an_overrun_provokes_a_garrison():
    """CC-base-garrisons."""
    table = Table(mover=tank("1008", "armoured-recon"), guards=iranian("1010"))
    assert overran(table) == ("5", "overrun")
    assert table["guards"].side == "soviet"


def test_the_targets_follow_the_enemy_as_it_is_destroyed():
    table = Table(
        mover=tank("1009", attack=8), second=tank("1009"), enemy=soviet("1010"), far=soviet("1008")
    )
    overran(table)
    assert table.play("6, select second").offers("overrun") == ["1008"]


def test_an_overrun_needs_some_attack_strength_and_only_those_that_have_it_attack():
    def party(rider):
        carrier = tank("1009", "amphibious", attack=0)
        return Table(mover=carrier, rider=us("1009", partner="mover", attack=rider), enemy=ENEMY)

    party(0).play("select mover").refuses("overrun 1010", "overrun", "no attack strength")
    assert party(1).play("select mover, overrun 1010").tracks.attacked == ("rider",)
    alone = Table(mover=tank("1009", attack=0), enemy=ENEMY).play("select mover")
    alone.refuses("overrun 1010", "overrun", "no attack strength")


def test_closed_terrain_that_is_out_of_reach_is_not_why_an_overrun_fails():
    table = Table(terrain={"1009": "mountain"}, mover=tank("1003", movement=2), enemy=ENEMY)
    table.play("select mover").refuses("overrun 1010", "overrun", "cannot reach")


def test_armoured_recon_overruns_where_marching_would_cost_too_much():
    table = Table(terrain=DEFILE, scouts=us("1008", "armoured-recon", movement=5), enemy=ENEMY)
    assert table.play("select scouts").offers("overrun") == ["1010"]
    units = {"scouts": us("1008", "armoured-recon", movement=5), "enemy": ENEMY}
    table = Table(terrain=DEFILE, off=("CC-5.4",), **units).play("select scouts")
    assert table.refuses("overrun 1010", "overrun")["cost"] == "7"


def test_a_c_does_not_overrun_once_its_p_has_attacked():
    table = Table(
        warn=("CC-base-movement", "CC-base-carriers"),
        mover=tank("1009", "amphibious", attack=0),
        rider=us("1009", partner="mover"),
        enemy=ENEMY,
    )
    table.play("select mover, overrun 1010").override("result NE").warns("select mover")
    table.refuses("overrun 1010", "part5a")


def test_a_staged_overrun_shows_its_odds_and_is_rolled_after_the_phase():
    table = Table("overrun", tanks=us("1009", "tank", attack=4), enemy=soviet("1010"))
    assert table.play("select tanks, overrun 1010").said("Overrun of").facts["column"] == "5:1"
    assert table.play("done, 6")["tanks"].hex == "1010"


def test_the_targets_follow_an_enemy_that_has_no_zone():
    table = Table(mover=tank("1009"), guards=iranian("1010"))
    assert table.play("select mover").offers("overrun") == ["1010"]
    table.play("deselect").override("move guards 1008")
    assert table.play("select mover").offers("overrun") == ["1008"]
