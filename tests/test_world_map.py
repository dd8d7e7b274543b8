"""The map of World War 3, against its errata and the real world."""

import csv
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from hexside.components.files import read_toml
from hexside.components.kit import About
from hexside.components.maps import read_map

ROOT = Path(__file__).parent.parent
DATA = ROOT / "src/hexside/games/world_war_3/data"
LEGEND = read_toml(DATA / "game.toml", About).legend
MAP = read_map(DATA / "map.toml", DATA / "hexes.csv", DATA / "hexsides.csv", LEGEND)
BOARD = MAP.board()
AT = {name: label for label, name in MAP.places.items()}
CANAL = ("2526", "2527", "2627", "2728")

NAMED_BY_THE_ERRATA = {
    "ussr": "2526 2527 2627 2728 2827 2227 2240",
    "us": "2011 1702",
    "south-america": "1709",
    "finland": "2626",
    "morocco": "2022",
    "africa": "0926 0927 1422",
    "south-africa": "0625 0626",
    "iran": "2030 1930",
    "saudi-arabia": "1829",
    "afghanistan": "2031",
    "india": "1735",
    "mongolia": "2237",
    "china": "2039 1837",
    "south-asia": "1836 1636",
    "cambodia": "1637",
    "south-vietnam": "1538",
    "philippines": "1639",
}


def having(terrain, region=None):
    found = {label for label in BOARD.hexes if terrain in BOARD.terrain[label]}
    return {label for label in found if region in (None, MAP.regions.get(label))}


def steps(start, hexes, barrier):
    found, queue = {start: 0}, [start]
    for here in queue:
        for near in BOARD.neighbours[here]:
            if near in hexes and near not in found and barrier not in BOARD.hexside(here, near):
                found[near] = found[here] + 1
                queue.append(near)
    return found


def by_sea(start, closed=()):
    return steps(start, (having("sea") | having("coast")) - set(closed), "isthmus")


def by_land(start, *regions):
    hexes = {label for label, region in MAP.regions.items() if not regions or region in regions}
    return steps(start, hexes, "water")


def test_the_map_is_what_the_generator_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools/make_world.py", tmp_path], check=True)
    for name in ("map.toml", "hexes.csv", "hexsides.csv", "countries.csv"):
        assert (tmp_path / name).read_bytes() == (DATA / name).read_bytes()


def test_the_shores_are_small_enough_for_every_record_to_carry():
    assert 0 < sum(map(len, MAP.shores)) < 40_000


def test_each_hex_has_one_ground_and_all_land_has_a_country():
    assert len(BOARD) == 48 * 30
    assert all(len(t & {"sea", "land", "coast", "ice"}) == 1 for t in BOARD.terrain.values())
    assert set(MAP.regions) == having("land") | having("coast")
    with (DATA / "countries.csv").open(encoding="utf-8") as file:
        assert set(MAP.regions.values()) == {row["id"] for row in csv.DictReader(file)}
    assert having("port") | having("lock") | having("strait") <= having("coast")


def test_each_place_of_note_has_a_name_of_its_own():
    noted = set().union(*map(having, ("port", "industry", "oil", "strait", "lock")))
    assert set(AT.values()) == noted


@pytest.mark.parametrize(("country", "hexes"), NAMED_BY_THE_ERRATA.items())
def test_a_hex_of_the_errata_lies_in_its_country(country, hexes):
    assert {MAP.regions[label] for label in hexes.split()} == {country}


def test_the_ports_of_the_errata_are_ports():
    ports = {"2526", "2728", "2827", "2227", "2240", "2039", "1639", "1702", "0625", "1538", "1930"}
    assert ports <= having("port")


def test_the_canal_runs_inland_from_the_baltic_to_the_white_sea():
    sides = {key for key, features in MAP.hexsides.items() if "canal" in features}
    assert sides == {f"{a}-{b}" for a, b in pairwise(CANAL)}
    assert set(CANAL[1:3]) <= having("land")


def test_industry_is_as_the_1984_scenario_implies():
    count = Counter(MAP.regions[label] for label in having("industry"))
    assert (count["china"], count["japan"], count["india"]) == (2, 3, 0)
    assert "1837" not in having("industry")
    assert having("industry", "japan") <= set(by_land(AT["Tokyo"], "japan"))


def test_the_pipelines_of_1984_can_be_laid():
    assert "1538" in by_land(AT["Singapore"], "south-asia", "south-vietnam")
    for start, country, most in (("1538", "japan", 9), ("2039", "japan", 6), ("1930", "india", 6)):
        assert min(map(by_sea(start).get, having("port", country))) <= most
    assert min(map(by_land("1930").get, having("land", "india"))) <= 6


def test_every_oil_field_reaches_a_port_of_its_country():
    for well in having("oil"):
        assert having("port") & set(by_land(well, MAP.regions[well])), MAP.places[well]


def test_ships_can_reach_every_sea_and_coast():
    assert set(by_sea(AT["London"])) == having("sea") | having("coast")


@pytest.mark.parametrize(
    ("port", "gates"),
    [
        ("Leningrad", ["Denmark"]),
        ("Sevastopol", ["Bosporus"]),
        ("Abadan", ["Hormuz"]),
        ("Naples", ["Gibraltar", "Suez"]),
        ("Suez", ["Gibraltar", "Bab el Mandeb"]),
    ],
)
def test_an_inland_sea_is_left_by_each_of_its_straits_and_no_other_way(port, gates):
    closed = {AT[gate] for gate in gates}
    assert AT["New York"] not in by_sea(AT[port], closed)
    assert all(AT["New York"] in by_sea(AT[port], closed - {gate}) for gate in closed)


def test_the_atlantic_meets_the_pacific_only_at_panama_and_the_capes():
    southern_ocean = {label for label in BOARD.hexes if label < "03"}
    old_world = {label for label in BOARD.hexes if label.endswith("25") and label < "07"}
    old_world.add(AT["Suez"])
    start, goal, panama = AT["New York"], AT["Los Angeles"], {AT["Panama"]}
    assert goal in by_sea(start, old_world | southern_ocean)
    assert goal in by_sea(start, old_world | panama)
    assert goal not in by_sea(start, old_world | southern_ocean | panama)


@pytest.mark.parametrize(
    ("place", "country"),
    [("London", "britain"), ("Tokyo", "japan"), ("Formosa", "formosa"), ("Havana", "cuba")],
)
def test_an_island_is_an_island(place, country):
    assert {MAP.regions[label] for label in by_land(AT[place])} == {country}


def test_the_continents_join_only_at_suez_and_panama():
    for start, goal, neck in (("Paris", "Cape Town", "Suez"), ("Chicago", "Rio", "Panama")):
        assert AT[goal] in by_land(AT[start])
        assert AT[goal] not in steps(AT[start], set(MAP.regions) - {AT[neck]}, "water")
    assert AT["Anchorage"] not in by_land(AT["Moscow"])


@pytest.mark.parametrize(
    ("a", "b", "touch"),
    [
        ("west-germany", "east-europe", True),
        ("west-germany", "france", True),
        ("france", "spain", True),
        ("france", "italy", True),
        ("norway", "ussr", True),
        ("finland", "ussr", True),
        ("turkey", "ussr", True),
        ("greece", "turkey", True),
        ("north-korea", "ussr", True),
        ("north-korea", "south-korea", True),
        ("north-vietnam", "south-asia", True),
        ("france", "east-europe", False),
        ("west-germany", "ussr", False),
        ("west-germany", "sweden", False),
        ("italy", "greece", False),
        ("china", "south-korea", False),
        ("iran", "saudi-arabia", False),
    ],
)
def test_countries_share_a_land_border_as_they_really_do(a, b, touch):
    crossings = {
        (MAP.regions.get(here), MAP.regions.get(near))
        for here in BOARD.hexes
        for near in BOARD.neighbours[here]
        if "water" not in BOARD.hexside(here, near)
    }
    assert ((a, b) in crossings) == touch
