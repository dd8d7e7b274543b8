"""Self-defence units (6.61, 8.15, 8.51, 8.72, 11.3) and the two northern armies (21.32)."""

import pytest
from world_war_3.staging import THREE, span, stage

GUARD = "a western france self-defence"


def drill(phase, units, territory="france 0103..0105", **setting):
    return stage(phase, units, on="strip", territory=territory, **setting)


@pytest.mark.parametrize(
    "start,moves",
    [
        ("0103", {"0104", "0105"}),
        ("0106", span("0103", "0105")),
        ("0107", set()),
    ],
)
def test_it_marches_within_its_country_or_back_into_it(start, moves):
    game = drill("land-movement", f"{GUARD} {start}")
    game.do("select a")
    assert game.offers("move") == moves
    if moves:
        game.do("move 0105")
        assert game["a"].hex == "0105"


@pytest.mark.parametrize("off,fatal", [("", True), ("11.3", False)])
def test_marching_out_is_refused_or_costs_the_unit(off, fatal):
    game = drill("land-movement", f"{GUARD} 0105", off=off)
    game.do("select a")
    said = game.refusal("move 0106")
    assert said.cites == ({"home-guard", "11.3"} if fatal else {"home-guard"})
    assert ("would eliminate it" in said) == fatal

    game = drill("land-movement", f"{GUARD} 0105, b us supply 0105", off=off, warn="home-guard")
    said = game.do("select a, select b, move 0106")
    assert "home-guard" in said.about("Warning").cites
    assert game.at("0106") == ({"b": 1} if fatal else {"a": 1, "b": 1})


def test_with_a_warning_set_only_a_march_abroad_draws_it():
    game = drill("land-movement", f"{GUARD} 0106", warn="home-guard")
    assert "Warning" not in game.do("select a, move 0104")
    assert game["a"].hex == "0104"


def test_with_a_warning_set_it_may_march_from_far_abroad():
    game = drill("land-movement", f"{GUARD} 0108", warn="home-guard")
    game.do("select a")
    assert game.offers("move") == {"0106", "0107", "0109", "0110"}
    assert "costs 6" in game.refusal("move 0111")


def test_a_short_cut_over_foreign_ground_is_leaving_the_country():
    setting = {"territory": "france 0103 0105"}
    game = drill("land-movement", f"{GUARD} 0103", **setting)
    game.do("select a")
    assert "home-guard" in game.refusal("move 0105").cites
    game = drill("land-movement", f"{GUARD} 0103", warn="home-guard", **setting)
    said = game.do("select a, move 0105")
    assert "Warning" in said
    assert (said.about("has left").cites, game["a"].points) == ({"11.3"}, 0)


@pytest.mark.parametrize(
    "start,target,off,cites",
    [
        ("0104", "0105", "", {"8.15"}),
        ("0105", "0106", "", {"8.15"}),
        ("0107", "0106", "", {"8.15"}),
        ("0106", "0107", "", None),
        ("0106", "0107", "8.15", set()),
    ],
)
def test_it_attacks_and_overruns_only_in_or_next_to_its_country(start, target, off, cites):
    units = f"{GUARD} 5 {start}, b ussr {target}"
    battle, march = drill("land-combat", units, off=off), drill("land-movement", units, off=off)
    march.do("select a")
    if cites is None:
        assert battle.refusal(f"attack {target}").cites == {"8.15"}
        assert march.refusal(f"overrun {target}").cites == {"8.15"}
        return
    battle.do(f"attack {target}, commit a")
    assert battle.odds.cites == {"land-combat", *cites}
    assert march.do(f"overrun {target}").first.cites == {"overrun", *cites}
    assert march["a"].hex == ("" if off else target)  # 11.3 claims it beyond the next hex.


def test_a_hex_over_water_is_not_next_to_its_country():
    game = drill("land-combat", f"{GUARD} 0107, b ussr 0106", terrain="water 0105-0106")
    assert game.refusal("attack 0106").cites == {"8.15"}


def test_it_is_cited_when_it_attacks_beside_mobile_points():
    game = drill("land-combat", f"{GUARD} 0105, c us 0105, b ussr 0106")
    game.do("attack 0106, commit c")
    assert game.odds.cites == {"land-combat"}
    game.do("commit a")
    assert game.odds.cites == {"land-combat", "8.15"}


@pytest.mark.parametrize(
    "start,target,off,cites,ends",
    [
        ("0104", "0105", "", {"8.51"}, "0105"),
        ("0105", "0106", "", {"8.51"}, "0106"),
        ("0105", "0106", "8.51", set(), "0106"),
        ("0106", "0107", "8.15", None, "0106"),
        ("0106", "0107", "8.15 8.51", set(), ""),
        ("0106", "0107", "8.15 8.51 11.3", set(), "0107"),
    ],
)
def test_it_advances_only_in_or_next_to_its_country(start, target, off, cites, ends):
    game = drill("land-combat", f"{GUARD} {start}, c us {start}, b ussr {target}", off=off)
    game.do(f"attack {target}, commit-all")
    game.result("D1")
    if cites is None:
        assert game.refusal("advance a").cites == {"8.51"}
    else:
        assert game.do("advance a").first.cites == {"advance", *cites}
    assert game["a"].hex == ends
    assert game.do("advance c").first.cites == {"advance"}


@pytest.mark.parametrize(
    "defenders,where,off,cited",
    [
        (f"{GUARD} 2", "0106", "", True),
        (f"{GUARD} 2 !supplied", "0106", "", True),
        (f"c us 0106, {GUARD}", "0106", "", True),
        (f"{GUARD} 2", "0106", "8.51", False),
        (f"{GUARD} 2", "0105", "", False),
        ("a western france 2", "0106", "", False),
    ],
)
def test_it_defends_next_to_its_country(defenders, where, off, cited):
    units = f"{defenders} {where}, b ussr 0{int(where) + 1}"
    game = drill("land-combat", units, side="eastern", off=off)
    game.do(f"attack {where}, commit b")
    assert ("8.51" in game.odds.cites) == cited
    assert game.odds["defense"] == (1 if "!" in defenders else 2)


@pytest.mark.parametrize(
    "where,attacker,off,ends,cite",
    [
        ("0104", "0103", "", "0105", "retreat"),
        ("0106", "0107", "", "0105", "retreat"),
        ("0105", "0104", "", "", "8.72"),
        ("0106", "0105", "", "", "8.72"),
        ("0105", "0104", "8.72", "0106", "retreat"),
        ("0106", "0105", "8.72", "", "11.3"),
        ("0106", "0105", "8.72 11.3", "0107", "retreat"),
    ],
)
def test_forced_out_of_its_country_it_is_eliminated(where, attacker, off, ends, cite):
    game = drill("land-combat", f"{GUARD} {where}, b ussr {attacker}", side="eastern", off=off)
    game.do(f"attack {where}, commit b")
    said = game.result("R")
    assert game["a"].hex == ends
    assert said.about("retreats to" if ends else "is eliminated").cites == {cite}


def test_surrounded_it_is_lost_as_any_unit_is():
    game = drill("land-combat", f"{GUARD} 0105, b ussr 0104, c ussr 0106", side="eastern")
    game.do("attack 0105, commit b")
    assert game.result("R").about("is eliminated").cites == {"retreat"}


@pytest.mark.parametrize(
    "unit,off,supplied,cited",
    [
        (f"{GUARD} 0105", "", True, False),
        (f"{GUARD} 0106", "", True, True),
        (f"{GUARD} 0107", "", False, False),
        (f"{GUARD} 0105", "11.3", True, False),
        (f"{GUARD} 0106", "11.3", False, False),
        ("a western france 0105", "", False, False),
        ("a western france 0106", "", False, False),
        (f"{GUARD} !supplied 0106, b us supply 0106", "", True, False),
    ],
)
def test_it_is_in_supply_at_home_and_next_door(unit, off, supplied, cited):
    game = drill("arrivals", unit, off=off)
    assert (game["a"].supplied, "11.3" in game.opening.cites) == (supplied, cited)


def korean(phase, china, units="", **setting):
    blocs = {"china": china, "ussr": setting.pop("ussr", "eastern")}
    setting = {"territory": "ussr 0106", "side": "asian", "sides": THREE} | setting
    return drill(phase, f"a asian north-korea 5 0105, {units}", blocs=blocs, **setting)


@pytest.mark.parametrize(
    "china,off,cites",
    [
        ("asian", "", {"21.32a"}),
        ("western", "", {"21.32a"}),
        ("eastern", "", None),
        ("neutral", "", None),
        ("eastern", "21.32a", set()),
    ],
)
def test_north_korea_enters_the_ussr_only_if_china_is_at_war_with_it(china, off, cites):
    march = korean("land-movement", china, off=off)
    battle = korean("land-combat", china, "b ussr 0106", off=off)
    march.do("select a")
    if cites is None:
        assert march.offers("move") == span("0102", "0104")
        for game, action in ((march, "move 0106"), (march, "move 0107"), (battle, "attack 0106")):
            assert game.refusal(action).cites == {"21.32a"}
        return
    assert march.do("move 0106").first.cites == {"marching", *cites}
    battle.do("attack 0106, commit a")
    assert battle.odds.cites == {"land-combat", *cites}


def test_north_korea_needs_no_leave_to_go_elsewhere():
    game = korean("land-movement", "asian", territory="ussr 0105")
    assert game.do("select a, move 0104").first.cites == {"marching"}
    game = korean("land-combat", "asian", "b ussr 0104")
    game.do("attack 0104, commit a")
    assert game.odds.cites == {"land-combat"}


def test_north_korea_is_kept_out_even_of_an_allied_ussr():
    setting = {"side": "eastern", "territory": "ussr 0106..0110, north-korea 0101..0105"}
    game = drill("land-movement", "a eastern north-korea 0105", **setting)
    game.do("select a")
    assert game.offers("move") == span("0101", "0104")


@pytest.mark.parametrize("country", ["north-korea", "north-vietnam"])
def test_only_the_mobile_unit_is_confined(country):
    units = f"a western {country} self-defence 0105, b ussr 0106, c us 0105"
    game = drill("land-combat", units, territory=f"{country} 0105, ussr 0106")
    game.do("attack 0106, commit-all")
    assert game.odds.cites == {"land-combat", "8.15"}


INDOCHINA = "cambodia 0103, south-vietnam 0104, north-vietnam 0105, south-asia 0106"
NEIGHBOURS = dict.fromkeys(("cambodia", "south-vietnam", "south-asia"), "eastern")


def vietnamese(phase, unit="a western north-vietnam 0105", **setting):
    return drill(phase, unit, territory=INDOCHINA, blocs=NEIGHBOURS, **setting)


@pytest.mark.parametrize(
    "off,moves,cites",
    [
        ("", {"0103", "0104", "0106"}, {"indochina", "21.32b"}),
        ("21.32b", {"0103", "0104"}, {"indochina"}),
    ],
)
def test_north_vietnam_may_also_enter_south_asia(off, moves, cites):
    game = vietnamese("land-movement", off=off)
    game.do("select a")
    assert game.offers("move") == moves
    said = game.refusal("move 0102")
    assert (said.cites, "South Asia" in said) == (cites, not off)


@pytest.mark.parametrize(
    "unit,goal,cited",
    [
        ("western north-vietnam 0105", "0106", True),
        ("western north-vietnam 0105", "0104", False),
        ("western north-vietnam 0106", "0105", False),
        ("us 0105", "0106", False),
    ],
)
def test_its_leave_is_cited_where_it_is_needed(unit, goal, cited):
    march = vietnamese("land-movement", f"a {unit}")
    assert ("21.32b" in march.do(f"select a, move {goal}").cites) == cited
    battle = vietnamese("land-combat", f"a {unit}, b ussr {goal}")
    battle.do(f"attack {goal}, commit a")
    assert ("21.32b" in battle.odds.cites) == cited


def test_a_clause_that_is_off_is_not_cited_for_a_march_allowed_by_a_warning():
    game = vietnamese("land-movement", off="21.32b", warn="indochina")
    assert game.do("select a, move 0106").cites == {"indochina", "marching"}


def test_other_armies_enter_the_ussr_without_leave():
    game = drill("land-movement", "a us 0105", territory="ussr 0106")
    assert game.do("select a, move 0106").first.cites == {"marching"}
