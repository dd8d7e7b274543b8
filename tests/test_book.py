"""The rulebook's diagrams, and the pictures of scenarios."""

import re
from xml.etree import ElementTree

import pytest
from serving import serving
from support import RGW

from hexside.components.files import read_toml
from hexside.match.cases import Case, CaseStep
from hexside.match.example import Example
from hexside.match.game import load_game

SHIPPED = ["central-command", "desert-war", "red-god-of-war", "ss-panzer", "world-war-3"]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as client:
        yield client


def drawn(art, attribute):
    found = (element.get(f"data-{attribute}") for element in ElementTree.fromstring(art).iter())
    return [value for value in found if value]


def told(game=RGW, clause="", **stated):
    return Example(Case(game, **stated), load_game(game)).describe(clause)


def test_an_attack_is_drawn_with_the_line_that_cites_the_clause(client):
    path = f"/api/v1/games/{RGW}/cases/river-half/diagram"
    example = client.get(path, params={"rule": "RGW-river-half"}).json()
    assert sorted(drawn(example["art"], "unit")) == ["across", "beside", "defender"]
    assert drawn(example["art"], "arrow") == ["attack", "attack"]
    assert "1010" in drawn(example["art"], "hex") and len(drawn(example["art"], "hex")) < 50
    assert "5 becomes 3" in example["rulings"][-1]["text"]


def test_a_refusal_is_told_from_a_move_and_far_units_are_named():
    units = {
        "rifles": {"side": "soviet", "hex": "1010", "movement": 2},
        "far": {"side": "german", "hex": "0120"},
    }
    steps = (
        CaseStep(("select rifles", "move 1013"), expect={"legal": False}),
        CaseStep("move 1011", expect={"legal": True}),
    )
    example = told(phase="movement", side="soviet", units=units, steps=steps, off=("RGW-4.3",))
    assert drawn(example["art"], "arrow") == ["refused", "move"]
    assert [ruling["legal"] for ruling in example["rulings"]] == [False, True]
    assert example["outside"] == ["far in 0120"]
    assert example["given"] == ["With RGW-4.3 switched off."]


def test_a_move_across_the_seam_is_drawn_the_short_way():
    example = told(
        "world-war-3",
        scenario="standard",
        phase="naval-movement",
        side="western",
        units={"ship": {"side": "western", "type": "surf-b", "hex": "1701"}},
        steps=(CaseStep(("select ship", "move 1748")),),
    )
    assert {"1701", "1748"} <= set(drawn(example["art"], "hex"))
    assert drawn(example["art"], "arrow") == ["move"]
    assert float(ElementTree.fromstring(example["art"]).get("width")) < 400


def test_a_case_with_no_hexes_has_words_alone(client):
    example = client.get(f"/api/v1/games/{RGW}/cases/command-last-box/diagram").json()
    assert example["art"] is None and "box 5" in example["rulings"][0]["text"]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_spread_of_each_games_cases_can_be_told(name):
    game = load_game(name)
    cases = [read_toml(path, Case) for path in sorted(game.folder.glob("cases/*.toml"))[::40]]
    examples = [Example(case, game).describe(case.clauses[0]) for case in cases]
    assert any(example["art"] and drawn(example["art"], "unit") for example in examples)
    texts = [ruling["text"] for example in examples for ruling in example["rulings"]]
    assert texts and all(text and not re.search("[{}]", text) for text in texts)


def test_a_scenario_has_a_picture(client):
    picture = client.get(f"/api/v1/games/{RGW}/scenarios/belyi/picture")
    assert picture.headers["content-type"].startswith("image/svg+xml")
    assert len(drawn(picture.text, "hex")) == 121 and drawn(picture.text, "unit")


@pytest.mark.parametrize(
    "path,status",
    [
        ("scenarios/nothing/picture", 404),
        ("cases/nothing/diagram", 404),
        ("cases/river-half/diagram?rule=nothing", 400),
    ],
)
def test_what_is_not_there_is_named(client, path, status):
    answer = client.get(f"/api/v1/games/{RGW}/{path}")
    assert answer.status_code == status and "nothing" in answer.json()["error"]
