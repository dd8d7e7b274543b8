"""The forms reach all that the games' own files state."""

import tomllib

import pytest

from hexside.games import find_package, installed
from hexside.match.creation import create_game
from hexside.web.workshop.facts import facts


def unreached(shape, value, path=()):
    """The paths of stated values that have no field."""
    if isinstance(value, list) and shape["kind"] == "list":
        for each in value:
            yield from unreached(shape["item"], each, path)
    elif isinstance(value, dict) and shape["kind"] != "changes":
        fields = {field["name"]: field for field in shape.get("fields", ())}
        for key, each in value.items():
            inner = fields.get(key) or shape.get("item")
            yield from unreached(inner, each, (*path, key)) if inner else [".".join((*path, key))]


def field(shape, *names):
    for name in names:
        shape = next(each for each in shape["fields"] if each["name"] == name)
    return shape


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", [game for game in installed() if find_package(game).forms])
def test_every_number_and_condition_has_a_field(game, tmp_path):
    known, data = facts(tmp_path, game), find_package(game).folder / "data"
    assert list(unreached(known["settings"], read(data / "numbers.toml"))) == []
    for card in data.glob("scenarios/*.toml"):
        # What the errata change in a scenario is fixed.
        assert set(unreached(known["conditions"], read(card)["conditions"])) <= {"changes"}
    for kind in known["counters"]:
        columns = {column["name"] for column in known["columns"][kind["table"]]}
        assert {kind["key"], *kind["front"], *kind["back"], *kind["beside"]} <= columns


def test_fields_have_their_comments_choices_and_hexes(tmp_path):
    known = facts(tmp_path, "red-god-of-war")
    divisions = field(known["settings"], "stacking", "divisions")
    assert (divisions["help"], divisions["least"]) == ("Divisions and corps in one hex.", 1)
    assert field(known["conditions"], "objectives")["key"]["kind"] == "hex"
    assert set(field(known["conditions"], "weather")["choices"]) == {"clear", "snow", "mud"}


def test_a_classic_games_short_forms_are_spelled_out(tmp_path):
    create_game(tmp_path)
    known, stated = facts(tmp_path, "classic"), read(tmp_path / "game.toml")
    long = {path[0]: value for path, _, value in known["short_forms"]["game.toml"]}
    assert long["sequence"]["phases"] == [{"kind": "movement"}, {"kind": "combat"}]
    assert list(unreached(known["settings"], stated | long)) == ["ruleset"]


def test_a_game_file_that_cannot_be_read_is_no_obstacle(tmp_path):
    (tmp_path / "game.toml").write_text('ruleset = "classic"\n[zones', encoding="utf-8")
    assert facts(tmp_path, "classic")["short_forms"] == {}
