"""What users stored with a release opens whole in every later one. Never regenerate a sample."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest
from support import CLASSIC_SAMPLE, play_on

import hexside
from hexside.match.cases import judge
from hexside.match.mail.receiving import take_turn
from hexside.match.mail.turnfile import read_turn_file
from hexside.web.store import Store

SAMPLES = Path(__file__).parent / "samples"


def unpacked(sample, path):
    path.write_bytes(gzip.decompress(sample.read_bytes()))
    return path


def assert_as_stored(match, sample):
    expected = json.loads((SAMPLES / "expected.json").read_text())[sample.name]
    shown = match.show()
    assert (shown["turn"], shown["to_act"]) == (expected["turn"], expected["to_act"])
    assert {unit["id"]: unit["hex"] for unit in shown["units"]} == expected["units"]
    assert len(match.log()) == expected["log"]


def assert_whole(match, sample):
    assert_as_stored(match, sample)
    assert play_on(match, 1).result is not None


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.hexgame.gz")), ids=lambda p: p.name)
def test_a_record_opens_and_plays_on(sample, tmp_path):
    assert_whole(hexside.open_match(unpacked(sample, tmp_path / "old.hexgame")), sample)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.sqlite3.gz")), ids=lambda p: p.name)
def test_a_database_opens_and_plays_on(sample, tmp_path):
    unpacked(sample, tmp_path / "hexside.sqlite3")
    seat = json.loads((SAMPLES / "expected.json").read_text())[sample.name]
    with closing(Store(tmp_path)) as store:
        assert store.seats(seat["id"], seat["token"])[seat["side"]]
        with store.using(seat["id"]) as match:
            assert_whole(match, sample)


def test_a_club_keeps_its_seats_wishes_and_messages(tmp_path):
    unpacked(SAMPLES / "schema-3.sqlite3.gz", tmp_path / "hexside.sqlite3")
    with closing(Store(tmp_path)) as store:
        (game,) = store.games()
        wishes = store.rooms.get(game["id"]).seats["soviet"].wishes
        assert (game["distance"], wishes.name, wishes.standing.losses) == (
            True,
            "Soviet player",
            "staff",
        )
        assert [message["text"] for message in store.rooms.messages(game["id"])] == ["Your move"]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.hexturn.gz")), ids=lambda p: p.name)
def test_a_copy_by_mail_takes_in_its_next_turn_file(sample, tmp_path):
    record = sample.with_name(sample.name.replace("hexturn", "record"))
    match = hexside.open_match(unpacked(record, tmp_path / "old.hexgame"))
    assert take_turn(match, read_turn_file(gzip.decompress(sample.read_bytes())))
    assert_as_stored(match, sample)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.toml")), ids=lambda p: p.name)
def test_a_case_still_passes(sample):
    assert judge(sample).passed


def test_a_classic_folder_still_means_what_it_did(tmp_path):
    """Its cases are run with the conformance suite."""
    sample = SAMPLES / "format-1-classic.hexgame.gz"
    then = hexside.open_match(unpacked(sample, tmp_path / "old.hexgame")).rules
    now = hexside.load_game(CLASSIC_SAMPLE).rules("raid")
    assert (now.charts.settings, now.opening()) == (then.charts.settings, then.opening())
    assert now.kit.map.terrain == then.kit.map.terrain
    assert now.rulebook.rules.keys() >= then.rulebook.rules.keys() >= {"SR-3.21", "SR-guns"}
