"""The order of a turn, what its start announces, and when reminders fall due."""

import pytest
from classic_games import blue, load, red
from classic_numbered import on

from hexside.games.classic.phases import is_called, turn_of
from hexside.games.classic.settings import Phase

APART = {"a": blue("4-4", "0101"), "d": red("4-4", "0909")}
KINDS = {"m": "movement", "c": "combat", "p": "replacements", "n": "reinforcements", "s": "supply"}


def phases(words):
    """`m` is anyone's movement, and `bm` is Blue's."""
    return tuple(Phase(kind=KINDS[word[-1]], side=word[:-1]) for word in words.split())


@pytest.mark.parametrize(
    "stated,played",
    [
        ("m c", "bp bn bm bc bs rp rn rm rc rs"),
        ("c m m", "bp bc bn bm bm bs rp rc rn rm rm rs"),
        ("c c", "bp bn bc bc bs rp rn rc rc rs"),
        ("rm bm rc bc", "rp rn rm bp bn bm rc rs bc bs"),
        ("s m p n", "bs bm bp bn rs rm rp rn"),
        ("bs m", "bp bs bn bm rp rn rm rs"),
    ],
)
def test_phases_that_are_not_listed_take_their_usual_places(stated, played):
    assert turn_of(phases(stated), "br") == phases(played)


@pytest.mark.parametrize(
    "word,is_it",
    [("Replacement Phase", True), ("replacements", True), ("Refit", True), ("movement", False)],
)
def test_a_phase_goes_by_its_kind_or_its_name(word, is_it):
    assert is_called(Phase(kind="replacements", name="Refit phase"), word) == is_it


def test_the_start_of_a_turn_announces_night_points_and_weather():
    rules = {"night": [2], "weather": {"by_turn": ["clear", ["mud", "mud"]]}}
    rules["air"] = {"points": {"blue": [1, 2], "red": [0]}, "carry_over": True}
    rules["replacements"] = {"points": {"red": [2, 0]}}
    table = on("start", rules, **APART)
    assert [text for text, _ in table.log][-4:] == [
        "Turn 1.",
        "The Blue side has 1 air point.",
        "The Red side has 2 replacement points.",
        "The weather is clear.",
    ]
    assert table.grounds("1 air point") == {"air.points"}
    assert [text for text, _ in table.until(2).log][-4:] == [
        "Turn 2.",
        "It is night.",
        "The Blue side has 3 air points.",
        "The weather is mud.",
    ]
    assert table.grounds("3 air points") == {"air.points", "air.carry_over"}
    notes = table.match.record.entries[-1].events
    assert [note.facts["night"] for note in notes if "night" in note.facts] == [True]


def test_points_in_hand_are_lost_with_the_turn_and_never_pass_999():
    rules = {"start": {"air_points": {"blue": 990, "red": 2}}, "air": {"points": {"blue": 10}}}
    table = on("start", rules, **APART)
    assert table.tracks.air == {"blue": 999, "red": 2}
    assert table.until(2).tracks.air == {"blue": 10, "red": 0}


def test_the_roll_for_weather():
    table = on("start", {"weather": {"by_turn": [["mud", "clear"]]}}, **APART)
    assert (table.prompt["title"], table.logged("weather is")) == ("Weather", [])
    assert table.says(1)[0] == "Rolled 1: the weather is mud."
    assert table.grounds("Rolled") == {"weather.by_turn"}


def test_the_log_names_a_starting_hex_that_an_erratum_has_changed(tmp_path):
    match = load(tmp_path, {"errata": [{"name": "fix", "units": {"b1": {"hex": "0202"}}}]}).start()
    while not match.result:
        match.play(match.to_act[0], "done")
    notes = [note for entry in match.record.entries for note in (*entry.notes, *entry.events)]
    assert [(n.sentence(str), n.cites) for n in notes if "starts at" in n.words] == [
        ("b1 starts at 0202.", ("T-fix",))
    ]


def test_each_phase_starts_afresh():
    rules = {"sequence": {"phases": ["combat", "movement", "combat"]}}
    units = {"a": blue("4-4", "1009", moved=True), "d": red("4-4", "1010")}
    table = on("combat", rules, **units).fight("-", "1010", "a")
    table.do("done", "select a", "hold", "done")
    assert table.offers == ["attack 1010", "done"]


def test_a_case_may_begin_in_a_phase_that_is_not_played_on_its_turn():
    rules = {"sequence": {"phases": [{"name": "Raid", "turns": [2]}, "movement"]}}
    assert on("raid", rules, **APART).prompt["title"] == "Raid"


@pytest.mark.parametrize(
    "when,logged",
    [
        ({}, [1, 1]),
        ({"side": "red"}, [0, 1]),
        ({"phase": "movement"}, [1, 2]),
        ({"phase": "raid"}, [0, 0]),
    ],
)
def test_a_reminder_is_logged_once_for_a_turn_or_once_for_each_of_its_phases(when, logged):
    rules = {"reminders": [{"text": "Mind\nthe ford."} | when]}
    raid = {"kind": "combat", "name": "Raid", "turns": [2]}
    table = on("start", rules | {"sequence": {"phases": ["movement", raid]}}, **APART)
    for side, number in zip(("blue", "red"), logged, strict=True):
        assert table.until(1, side).logged("Remember") == ["Remember: Mind the ford."] * number


def test_a_case_begins_with_the_reminders_of_its_turn():
    table = on("combat", {"reminders": [{"text": "Mind the ford."}]}, **APART)
    assert table.logged("Remember") == ["Remember: Mind the ford."]


def test_a_reminder_holds_a_phase_open_after_its_arrivals():
    rules = {"reminders": [{"text": "Roll.", "phase": "reinforcements"}, {"text": "Always."}]}
    table = on("start", rules, n={"side": "blue", "arrives": 1, "entry": ["0101"]})
    assert (table["n"].hex, table.step, table.offers) == ("0101", "reminder", ["done"])
    assert table.says("done")[0] == "The reinforcements phase ends."
    assert table.step == "movement"


def test_each_turn_is_opened_by_its_name_while_there_are_names(tmp_path):
    match = load(tmp_path, 'sequence.names = ["Dawn", "Noon"]').start(seed=1)
    while not match.result:
        match.play(match.to_act[0], "done")
    said = [note.sentence(str) for entry in match.record.entries for note in entry.events]
    assert [each for each in said if each.startswith("Turn ")] == [
        "Turn 1: Dawn.",
        "Turn 2: Noon.",
        "Turn 3.",
    ]
