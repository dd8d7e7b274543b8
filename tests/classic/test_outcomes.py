"""The codes of the combat table: how a cell is read, what it does, and how that is worded."""

import pytest

from hexside import InputError
from hexside.games.classic.outcomes import USUAL, Outcomes
from hexside.games.classic.settings import Outcome

OWN = {
    "A1": Outcome(attacker_steps=1),
    "D2": Outcome(defender_steps=2),
    "R": Outcome(defender_retreat=1),
    "2": Outcome(defender_steps=2),
    "W": Outcome(exchange="weaker"),
    "T": Outcome(with_terrain=True, advance=2),
    "S": Outcome(advance=0),
    "*": Outcome(attacker_steps=3),
}
HALVES = {
    "1/": Outcome(attacker_steps=1),
    "2/": Outcome(attacker_steps=2),
    "R/": Outcome(attacker_retreat=1),
    "/1": Outcome(defender_steps=1),
    "/R": Outcome(defender_retreat=1),
    "/ZZ": Outcome(eliminate="defender"),
}


@pytest.mark.parametrize(
    "code,meaning",
    [
        ("NE", "no effect"),
        ("AE/DE", "the defenders are eliminated; the attackers are eliminated"),
        ("DE/DR", "the defenders are eliminated"),
        ("BR", "the defenders retreat 1 hex; the attackers retreat 1 hex"),
        ("AL2/DL", "the defenders lose 1 step; the attackers lose 2 steps"),
        ("DL/DR2", "the defenders lose 1 step and retreat 2 hexes"),
        ("DL+DL2", "the defenders lose 3 steps"),
        ("EE", "the defenders are eliminated; the attackers lose at least as much strength"),
        ("HEX", "the defenders are eliminated; the attackers lose at least half as much strength"),
        ("DL/EX", "the defenders lose 1 step; the attackers lose at least as much strength"),
        (
            "EX/DR",
            "the defenders retreat 1 hex; the attackers lose at least the defenders' strength",
        ),
        ("EX/DE/DR", "the defenders are eliminated; the attackers lose at least as much strength"),
        (
            "EX/DL/DR",
            "the defenders lose 1 step and retreat 1 hex; "
            "the attackers lose at least as much strength",
        ),
        ("W", "the weaker side is eliminated, and the other loses at least as much"),
        (
            "W/DR",
            "the weaker side is eliminated, and the other loses at least as much; "
            "the defenders retreat 1 hex",
        ),
        ("DE/T", "the defenders are eliminated; the victors may advance 2 hexes"),
        ("S/T", "none may advance"),
    ],
)
def test_what_a_cell_means(code, meaning):
    assert Outcomes(OWN).meaning(code) == meaning


def test_the_numbered_codes_run_from_one_to_six():
    fields = {"AR": "attacker_retreat", "DR": "defender_retreat"}
    fields |= {"AL": "attacker_steps", "DL": "defender_steps"}
    numbered = {f"{code}{n}": Outcome(**{fields[code]: n}) for code in fields for n in range(1, 7)}
    assert {code: USUAL[code] for code in USUAL if code[-1].isdigit()} == numbered


def test_a_usual_code_keeps_its_meaning_unless_it_is_given_another():
    codes = Outcomes({"EX": Outcome(name="Slaughter"), "DR": Outcome(defender_steps=1)})
    assert (codes["EX"].name, codes["EX"].eliminate) == ("Slaughter", "defender")
    assert codes["DR"] == Outcome(defender_steps=1)


@pytest.mark.parametrize("code,counts", [("T/EX", True), ("EX/T", True), ("EX/R", False)])
def test_terrain_counts_in_an_exchange_if_any_part_says_so(code, counts):
    assert Outcomes(OWN)[code].with_terrain == counts


@pytest.mark.parametrize(
    "own,cell,parts",
    [
        *((OWN, cell, "-") for cell in ("", "--", "\u2014", "-/-")),
        (OWN, "*", "*"),
        (OWN, "a1 / d2", "A1 D2"),
        (OWN, "A1D2", "A1 D2"),
        (OWN, "D2R", "D2 R"),
        (OWN, "RR", "R R"),
        (OWN, "AL&DR2,R", "AL DR2 R"),
        (OWN, "AL/DR/R", "AL DR R"),
        (OWN, "R" * 24, " ".join("R" * 24)),
        (HALVES, "1/1", "1/ /1"),
        (HALVES, "R/ZZ", "R/ /ZZ"),
        (HALVES, "2R/-", "2/ R/"),
        (HALVES, "/R1", "/R /1"),
        (HALVES, "R1R/ZZR", "R/ 1/ R/ /ZZ /R"),
        (HALVES, "-/-", "-"),
    ],
)
def test_the_codes_that_a_cell_joins(own, cell, parts):
    codes = Outcomes(own)
    assert codes.parts(codes.read(cell)) == parts.split()


@pytest.mark.parametrize(
    "own,cell,unknown",
    [
        (OWN, "AEX", "AEX"),
        (OWN, "DR12", "DR12"),
        (OWN, "DR+Q", "Q"),
        (OWN, "DR++Q", "Q"),
        (OWN, "A1D3", "D3"),
        (OWN, "Q" * 30, "Q" * 24),
        (OWN, "R" * 25, "R" * 24),
        (OWN, "DR/DR", "DR/"),
        (OWN, "-/DR", "/DR"),
        (OWN, "2/DR", "2/"),
        (OWN, "DR/2", "DR/"),
        (OWN, "A1/D3", "D3"),
        (HALVES, "12/1", "12/"),
        (HALVES, "1Q/1", "1Q/"),
        (HALVES, "1/2", "/2"),
        (HALVES, "AL/DR", "AL/"),
        ({"R/": Outcome()}, "AL/DR", "AL/"),
        ({"/R": Outcome()}, "AL/DR", "AL/"),
    ],
)
def test_the_part_of_a_cell_that_nothing_explains(own, cell, unknown):
    with pytest.raises(InputError, match="here is no result") as raised:
        Outcomes(own).read(cell)
    assert Outcomes(own).unknown_in(cell) == unknown
    assert ("a half for each side" in str(raised.value)) == ("/" in unknown)


def test_an_unknown_code_is_shown_how_to_define_it():
    with pytest.raises(InputError, match=r"Did you mean 'ROUT'\? Or say what it does"):
        Outcomes({"ROUT": Outcome()}).read("ROUTT")
    with pytest.raises(
        InputError, match=r"'\u00c9Q'\. Say what it does.*\"\u00c9Q\" = \{ defender"
    ):
        Outcomes({}).read("\u00c9Q")


def test_results_in_order_of_favour_to_the_attacker():
    order = ("AE", "AL2", "AL", "AR2", "AR", "-", "DR", "EX", "DL", "HEX", "DL2", "DE")
    favours = [Outcomes({}).favour(code) for code in order]
    assert favours == sorted(set(favours))
    assert [Outcomes({}).favour(code) for code in ("-", "BR", "AE/DE", "AL/DL")] == [0] * 4


@pytest.mark.parametrize(
    "code,setting",
    [
        *[("AR", "attacker_retreat"), ("DR", "defender_retreat")],
        *[("AL", "attacker_steps"), ("DL", "defender_steps")],
    ],
)
def test_the_numbered_codes_run_from_1_to_6(code, setting):
    numbered = {key: each for key, each in USUAL.items() if key[:2] == code and key[2:]}
    assert numbered == {f"{code}{n}": Outcome(**{setting: n}) for n in (1, 2, 3, 4, 5, 6)}
