"""The rulebook says what the settings do."""

from typing import Literal, get_args, get_origin

import pytest
from classic_games import load
from msgspec.structs import fields, replace

from hexside import load_game
from hexside.components.files import fit
from hexside.games.classic.settings import Settings
from hexside.games.classic.spelling import in_full
from hexside.games.classic.wording import Words

IN_USE = {
    "artillery": {"defensive": True},
    "air": {"points": {"blue": 1}},
    "night": [2],
    "demoralisation": {"at": {"blue": 5}},
    "supply": {"sources": {"blue": "west"}, "attrition": 1},
    "replacements": {"points": {"blue": 1}},
    "victory": {"exits": {"blue": "east"}},
}
BASE = fit(in_full(IN_USE, Settings), Settings)
SECTIONS = [
    name for name in Settings.__struct_fields__ if name not in ("terrain", "results", "reminders")
]


def others(field, value):
    if get_origin(field.type) is Literal:
        return [each for each in get_args(field.type) if each != value]
    if isinstance(value, bool):
        return [not value]
    return [value + 1] if isinstance(value, int | float) else []


@pytest.mark.parametrize("topic", SECTIONS)
def test_each_choice_and_number_changes_the_words(topic):
    def words(section):
        return Words(replace(BASE, **{topic: section}), {"blue": "B", "red": "R"}, {}, ()).lines(
            topic
        )

    section = getattr(BASE, topic)
    silent = [
        (field.name, other)
        for field in fields(section)
        for other in others(field, getattr(section, field.name))
        if words(replace(section, **{field.name: other})) == words(section)
    ]
    # The rulebook marks a rule that warns, and each scenario gives its own length.
    assert [each for each in silent if each[0] not in ("warn", "turns")] == []


def test_a_change_with_no_words_is_worded_by_what_it_changes(tmp_path):
    cell = {"column": "1:1", "die": 3, "result": "DE"}
    fix = {"name": "fix", "settings": {"stacking": 2, "sequence": {"turns": 5}}, "cells": [cell]}
    assert load(tmp_path, {"errata": [fix]}).rulebook.rule("T-fix").text == (
        "After any move, retreat or advance, a hex may hold 2 units. The game lasts 5 turns. "
        "On the 1:1 column, a roll of 3 is DE."
    )


def test_what_the_game_says_of_itself(tmp_path):
    load(tmp_path)
    heading = """ruleset = "classic"
title = "Tin Soldier's Last Stand"
subject = "A siege"
credits = "By me"
sides = { blue = { name = "Tin", colour = "#112233" }, red = {} }
legend.town = { draw = "city", colour = "#445566" }
"""
    for more, names in (
        ("", ("tin-soldiers-last-stand", "TSLS")),
        ('id = "tin"\nprefix = "X"', ("tin", "X")),
    ):
        (tmp_path / "game.toml").write_text(heading + more)
        about = load_game(tmp_path).kit.about
        assert (about.id, about.prefix, about.subject, about.credits) == (
            *names,
            "A siege",
            "By me",
        )
    assert [side.name for side in about.sides.values()] == ["Tin", "Red"]
    assert (about.sides["blue"].colour, about.legend["town"].draw) == ("#112233", "city")
