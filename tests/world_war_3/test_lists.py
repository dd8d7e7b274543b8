"""The sheet's changes to the scenarios: each clause makes its own and no others."""

from collections import Counter
from functools import cache

import pytest

import hexside

GAME = hexside.load_game("world-war-3")
SCENARIOS = ("central-front", "standard", "limited-war", "three-way", "1984")
ERRATA = sorted(rule.id for rule in GAME.rulebook.rules.values() if rule.source == "errata")


@cache
def rules_of(scenario, off=(), **readings):
    return GAME.rules(scenario, GAME.rulebook.choose(off, {"nuclear": "on", **readings}))


def set_up(rules):
    """The opening as lines of text. A counter's last word is its hex, turn or choice of place."""
    state, charts = rules.opening(), rules.charts
    lines = Counter()
    for unit in state.units.values():
        # Where the sheet names no hex, the one in forces.csv is ours.
        unplaced = unit.type in ("icbm", "sac") and unit.hex
        where = unit.choice or ("map" if unplaced else unit.hex or f"turn-{unit.arrives}")
        lines[f"{unit.country} {unit.type} {where}"] += unit.points
    lines.update(f"{country} is {bloc}" for country, bloc in state.tracks.blocs.items())
    for country, calls in charts.lists.calls.items():
        lines.update(f"{country} {c.bloc} {c.digits[0]}-{c.digits[-1]}" for c in calls.values())
    lines.update(f"{where} in {country}" for where, country in charts.world.country.items())
    lines.update(f"{where} industrial" for where in charts.industry)
    lines.update(["order " + " ".join(charts.conditions.order)])
    lines.update(f"pipeline {p.well} {p.via} {p.points}" for p in charts.conditions.pipelines)
    return +lines


def lines(text):
    """From "2 china cd 2039, iran is western"."""
    found = Counter()
    for line in filter(None, map(str.strip, text.split(","))):
        number, _, rest = line.partition(" ")
        counts = len(number) == 1
        found[rest if counts else line] += int(number) if counts else 1
    return found


SOVIET_MISSILES = "ussr icbm map, 2 ussr sac map"
MISSILES = f"{SOVIET_MISSILES}, 2 china icbm home-without-industry"

# What a clause adds and what it takes away, by scenario.
CHANGES = {
    ("WW3-21.76", scenario): ("morocco is western, 2022 in morocco", "2022 in africa")
    for scenario in SCENARIOS
} | {
    ("WW3-23.33", "central-front"): (SOVIET_MISSILES, ""),
    ("WW3-23.33", "limited-war"): (MISSILES, ""),
    ("WW3-23.33", "three-way"): (MISSILES, ""),
    ("WW3-23.33", "1984"): (MISSILES, ""),
    ("WW3-24.1a", "standard"): (
        """south-america self-defence 1709, ussr amphibious 2827, ussr amphibious 2240,
        ussr surf-a 2227, africa self-defence 0926, africa self-defence 0927,
        africa self-defence 1422, iran self-defence 2030, iran self-defence 1930,
        south-africa self-defence 0626, saudi-arabia self-defence 1829, finland self-defence 2626,
        afghanistan self-defence 2031, mongolia self-defence 2237, south-asia self-defence 1836,
        south-asia self-defence 1636, south-africa cd 0625, china cd 2039, china ss 2039""",
        """south-vietnam is western, south-africa is western, iran is western,
        iran self-defence 2030, south-africa self-defence 0626""",
    ),
    ("WW3-24.1b", "standard"): (
        """china ss turn-1, china cd turn-1, china mobile turn-1, china ss turn-2,
        china icbm turn-2, china mobile turn-2, china cd turn-3, china mobile turn-3,
        ussr surf-a turn-5""",
        "",
    ),
    ("WW3-24.2", "limited-war"): (
        """turkey western 7-9, south-asia western 6-9, africa eastern 9-9, iraq eastern 7-9,
        syria eastern 7-9""",
        "south-vietnam western 2-9, iraq western 9-9, syria western 9-9",
    ),
    ("WW3-24.5", "three-way"): (
        """south-asia western 5-9, india western 4-7, india eastern 8-9, saudi-arabia eastern 9-9,
        afghanistan eastern 9-9, mongolia eastern 4-9, finland eastern 8-9, africa eastern 7-8,
        africa asian 9-9""",
        "south-vietnam western 2-9, india western 6-9",
    ),
    ("WW3-24.6a", "1984"): (
        """order eastern asian western, mongolia is eastern, finland is eastern, iraq is eastern,
        syria is eastern, saudi-arabia is eastern, afghanistan is eastern, south-asia is asian""",
        "order eastern western asian, iraq is western, syria is western",
    ),
    ("WW3-24.6b", "1984"): (
        """china merchant turn-1, 2 china icbm turn-1, china mobile turn-1, china surf-b turn-2,
        china mobile turn-2, china icbm turn-2, china supply turn-2, ussr surf-a turn-2,
        2 china mobile turn-3, china surf-a turn-4, china surf-b turn-4, 2 china mobile turn-4,
        china ssn turn-5, 2 china mobile turn-5, china surf-a turn-6, 2 china mobile turn-6,
        ussr surf-a turn-6""",
        "",
    ),
    ("WW3-24.6d", "1984"): ("1837 industrial, 1735 industrial", ""),
}

# These take away or free base counters, whose number is ours to tune.
REDEPLOYMENTS = {
    *(("WW3-21.32b", scenario) for scenario in SCENARIOS[1:]),
    *(("WW3-21.75", scenario) for scenario in SCENARIOS[1:]),
    ("WW3-24.6c", "1984"),
    ("WW3-24.6e", "1984"),
}


def difference(clause, scenario):
    on, off = set_up(rules_of(scenario)), set_up(rules_of(scenario, (clause,)))
    return on - off, off - on


def places(counters):
    return {line.split()[-1] for line in counters}


def test_one_option_switches_off_the_whole_sheet():
    assert len(ERRATA) == 33
    assert set(ERRATA) <= set(rules_of("standard", ("WW3-base-sheet",)).options.off)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_whole_sheet_is_the_sum_of_its_clauses(scenario):
    rules = rules_of(scenario, ("WW3-base-sheet",))
    assert set_up(rules) == set_up(rules_of(scenario, tuple(ERRATA)))
    assert (rules.charts.lists.changes, rules.charts.changed_by) == ([], {})


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_clause_makes_its_own_changes_and_no_others(scenario):
    for clause in (c for c in ERRATA if (c, scenario) not in REDEPLOYMENTS):
        added, taken = map(lines, CHANGES.get((clause, scenario), ("", "")))
        assert difference(clause, scenario) == (added - taken, taken - added), clause


@pytest.mark.parametrize("scenario", SCENARIOS[1:])
def test_north_vietnam_gains_three_hexes_and_a_choice_of_them(scenario):
    added, taken = difference("WW3-21.32b", scenario)
    assert set(added) == {
        *(f"{where} in north-vietnam" for where in ("1538", "1637", "1638")),
        "north-vietnam mobile home",
        "north-vietnam self-defence home",
    }
    assert places(taken) == {"south-vietnam", "cambodia", "1738", "1538"}


@pytest.mark.parametrize("scenario", SCENARIOS[1:])
def test_every_western_ship_in_1639_may_leave(scenario):
    added, taken = difference("WW3-21.75", scenario)
    assert places(added) <= {"pacific-port", "2011"} and places(taken) <= {"1639", "2040"}
    assert added.total() == taken.total()
    units = rules_of(scenario).opening().units.values()
    assert {u.choice for u in units if u.hex == "1639" and not u.ashore} == {"pacific-port"}


def test_the_orders_of_battle_of_1984():
    added, taken = difference("WW3-24.6c", "1984")
    assert added == lines(
        """ussr amphibious 2827, ussr surf-a 2827, ussr surf-a 2526, ussr surf-a 2227,
        ussr amphibious 2240, ussr surf-a 2240, 4 china mobile friendly-hex,
        7 china cd friendly-port, 2 china asw friendly-port, 3 china ss friendly-port,
        3 china surf-b friendly-port, 7 china merchant friendly-port,
        6 china icbm home-without-industry, us mobile 2011 1702"""
    )
    rules = rules_of("1984")
    countries = ("south-korea", "south-asia", "formosa", "japan")
    cleared = {where for country in countries for where in rules.charts.world.home(country)}
    assert places(taken) <= cleared | {"2011"}
    assert {u.side for u in rules.opening().units.values() if u.hex in cleared} == {"asian"}


def test_the_oil_of_1984_frees_only_western_merchants():
    added, taken = difference("WW3-24.6e", "1984")
    pipelines = lines("pipeline 1337 1538 2, pipeline 2139 2039 1, pipeline 1930 1930 1")
    assert set(added - pipelines) == {"us merchant friendly-port"}
    assert added.total() - taken.total() == len(pipelines)
    assert all(line.startswith("us merchant") for line in taken)


@pytest.mark.parametrize(
    "reading,added,taken",
    [
        ({"afghanistan": "omitted"}, "", "afghanistan self-defence 2031"),
        ({"icbm-additions": "twice"}, MISSILES, ""),
    ],
)
def test_a_reading_changes_only_its_own_counters(reading, added, taken):
    usual, other = set_up(rules_of("standard")), set_up(rules_of("standard", **reading))
    assert (other - usual, usual - other) == (lines(added), lines(taken))


def test_read_once_the_missiles_go_only_when_both_clauses_are_off():
    without = set_up(rules_of("standard", ("WW3-23.33", "WW3-24.1a")))
    assert set_up(rules_of("standard", ("WW3-24.1a",))) - without == lines(MISSILES)


@pytest.mark.parametrize(
    "name,row,message",
    [
        ("forces", "world,WW3-21.7,,,x,us,,mobile,1,,2113,,,", r"row \d+: .*WW3-21.7"),
        ("forces", "world,,nuclear=yes,,x,us,,mobile,1,,2113,,,", r"row \d+: .*'yes'"),
        ("forces", "world,,,delete,us-mob-korea,,,,,,,,,", r"row \d+: .*change 'delete'"),
        ("forces", "world,,,remove,us-mob-corea,,,,,,,,,", "Did you mean 'us-mob-korea'"),
        ("forces", "world,,,,us-mob-korea,us,,mobile,1,,2113,,,", r"row \d+: .*already a unit"),
        ("forces", "world,,,,,us,,mobile,1,,2113,,,", r"row \d+: give the row an id"),
        ("forces", "world,,,,x,usa,,mobile,1,,2113,,,", "unit x: .*country 'usa'"),
        ("forces", "world,,,,x,us,,tank,1,,2113,,,", "unit x: .*'tank'"),
        ("forces", "world,,,,x,us,,mobile,1,,2301,,,", "unit x: 2301 is no place"),
        ("forces", "world,,,,x,us,,mobile,1,,2113,3,,", "unit x: give it one of a hex"),
        ("forces", "world,,,,x,us,,asw,2,,2113,,,", "unit x: .*has no points"),
        ("forces", "world,,,,x,us,,mobile,1,,2113,,anywhere,", "unit x: .*choice 'anywhere'"),
        ("forces", "world,,,,x,us,asian,mobile,1,,2110,,,", "unit x: the asian side does not"),
        ("alliances", "world,,swedn,western,start,,", "Did you mean 'sweden'"),
        ("alliances", "world,,sweden,nato,start,,", r"row \d+: .*'nato'"),
        ("alliances", "world,,sweden,western,9-7,,", r"row \d+: '9-7' is not"),
        ("alliances", "world,,sweden,western,8-0,,", r"row \d+: '8-0' is not"),
        ("alliances", "world,,sweden,western,7-Jul,,", "made a date of it"),
        ("alliances", "world,,china,western,0-7,4,", "on 7, china would join both"),
        ("alliances", "world,,china,western,0,2,", "china draws one digit"),
        ("territory", "world,,laos,china,", r"row \d+: .*country 'laos'"),
    ],
)
def test_a_bad_row_is_named(tmp_path, name, row, message):
    table = (GAME.folder / f"data/{name}.csv").read_text(encoding="utf-8")
    (tmp_path / f"{name}.csv").write_text(table + row + "\n", encoding="utf-8")
    with pytest.raises(hexside.InputError, match=message) as error:
        hexside.load_game("world-war-3", components=tmp_path).rules("standard")
    assert f"{name}.csv" in str(error.value)


@pytest.mark.parametrize("cell", ["7-9", "7-Sep", "09/07/2024", "7 to 9"])
def test_digits_are_read_however_they_were_saved(tmp_path, cell):
    table = (GAME.folder / "data/alliances.csv").read_text(encoding="utf-8")
    (tmp_path / "alliances.csv").write_text(f"{table}world,,sweden,western,{cell},,\n", "utf-8")
    rules = hexside.load_game("world-war-3", components=tmp_path).rules("standard")
    assert list(rules.charts.lists.calls["sweden"]["western"].digits) == [7, 8, 9]
