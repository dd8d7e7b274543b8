"""The commands and the routes, each player with a folder or a server of their own."""

import json

import pytest
from post import Correspondence, at_random
from serving import serving
from support import RGW
from typer.testing import CliRunner

from hexside import InputError
from hexside.cli import app
from hexside.match.mail.postbag import RefusedFile
from hexside.match.mail.turnfile import read_turn_file


def run(*words, status=0):
    done = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


def test_three_players_play_a_whole_game_by_command(tmp_path):
    records = {side: tmp_path / side / "game.hexgame" for side in ("red", "green", "blue")}
    for record in records.values():
        record.parent.mkdir()
    run("mail", "start", "ringworld", "-o", records["red"], "--side", "red", "--dice", "sealed")
    assert run("mail", "orders", records["red"], "--reactions", "decline")["standing"]["red"] == {
        "losses": "ask",
        "retreats": "ask",
        "reactions": "decline",
        "no_choice": "take",
    }
    side = "red"
    while side:
        record = records[side]
        while not run("mail", "status", record)["ready"]:
            run("act", record, side, _choice(record, side))
        sent = run("mail", "send", record)
        for other in records.keys() - {side}:
            if records[other].exists():
                assert run("mail", "take", records[other], sent["file"])["taken"]
            else:
                run("mail", "join", sent["file"], "-o", records[other], "--side", other)
        side = sent["holder"]

    ends = [run("mail", "status", record) for record in records.values()]
    assert ends[0]["result"] and all(end["result"] == ends[0]["result"] for end in ends)
    assert all(each["passed"] for each in run("verify", *records.values()))

    before = records["red"].read_bytes()
    assert not run("mail", "take", records["red"], sent["file"])["taken"]
    cut = tmp_path / "cut.hexturn"
    cut.write_text('{"hexside_turn": 1, "id"')
    assert "cut short" in run("mail", "take", records["red"], cut, status=1)["refusal"]
    assert records["red"].read_bytes() == before


def _choice(record, side):
    offered = run("show", record, "--side", side)["legal_actions"][side]
    return "send" if "send" in offered else offered[-1]


def test_two_servers_exchange_files(tmp_path):
    with serving(tmp_path / "ann") as ann, serving(tmp_path / "bob") as bob:

        def seat(client, started):
            ((_, token),) = started["seats"].items()
            path, headers = f"/api/v1/matches/{started['id']}", {"Authorization": f"Bearer {token}"}
            return lambda route, **body: client.post(path + route, headers=headers, **body)

        hers = seat(ann, ann.post("/api/v1/mail", json={"game": RGW, "side": "soviet"}).json())
        assert hers("/mail/write", json={}).status_code == 400
        hers("/actions", json={"action": "done"})
        first = hers("/mail/write", json={"message": "<i>Hello</i>"})
        assert "-001-soviet.hexturn" in first.headers["Content-Disposition"]

        about = bob.post("/api/v1/mail/about", content=first.content).json()
        assert (about["sides"], about["message"]) == (["soviet", "german"], "<i>Hello</i>")
        joined = bob.post("/api/v1/mail/join", content=first.content).json()
        assert (joined["dice"], joined["other_components"]) == ("open", False)
        his = seat(bob, joined)
        assert his("/player", json={"player": "random"}).status_code == 400
        his("/seat", json={"standing": {"losses": "staff"}})
        his("/actions", json={"action": "resign"})
        second = his("/mail/write", json={}).content

        altered = hers("/mail/take", content=second.replace(b"resign", b"done"))
        assert (altered.status_code, altered.json()["can_accept"]) == (409, False)
        taken = hers("/mail/take", content=second).json()
        assert taken["taken"] and taken["result"]["winner"] == "soviet"
        assert taken["mail"]["standing"]["german"]["losses"] == "staff"


def test_a_file_reads_the_same_after_a_mail_program_has_had_it():
    post = Correspondence("ringworld")
    post.act(at_random(1))
    raw = post.write("Grüße")
    for text in (raw.decode().replace("\n", "\r\n"), json.dumps(json.loads(raw), indent=4)):
        for encoding in ("utf-8-sig", "utf-16"):
            assert read_turn_file(text.encode(encoding)) == read_turn_file(raw)


@pytest.mark.parametrize(
    "raw,fault,words",
    [
        (b"", InputError, "not a Hexside turn file"),
        (b"[" * 100_000, InputError, "not a Hexside turn file"),
        (b"\0\1\2", InputError, "not a text file"),
        (b'{"hexside_turn": 2}', InputError, "newer Hexside"),
        (b" " * (16 * 2**20 + 1), InputError, "at most 16 MiB"),
        (b'{"hexside_turn": 1}', RefusedFile, "altered or damaged"),
    ],
    ids=["empty", "nested", "binary", "newer", "large", "hollow"],
)
def test_what_is_no_turn_file_is_explained(raw, fault, words):
    with pytest.raises(fault, match=words):
        read_turn_file(raw)
