import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from serving import Table, serving
from support import RGW

import hexside
from hexside.web import store as store_module
from hexside.web.store import Store


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games")) as client:
        yield client


def test_a_seat_sees_what_show_gives_and_acts(client):
    table = Table(client, scenario="belyi", seed=1)
    assert table.get("german").json() == hexside.load_game(RGW).start(seed=1).show("german")
    assert table.act("soviet", "done", "/checks").json()["legal"]
    assert table.get("soviet").json()["to_act"] == ["soviet"]
    assert table.act("soviet", "done").json()["legal"]
    assert table.get("soviet").json()["legal_actions"] == {"soviet": []}


def test_a_refusal_is_409_with_the_ruling(client):
    answer = Table(client).act("german", "done")
    assert (answer.status_code, answer.json()["cites"]) == (409, ["RGW-base-turn-to-act"])


def test_only_a_seats_own_token_opens_it(client):
    table, other = Table(client), Table(client)
    assert client.get(table.path).status_code == 401
    assert client.get(table.path, headers=other.seat("soviet")).status_code == 403
    assert client.get("/api/v1/matches/nothing", headers=other.seat("soviet")).status_code == 404


def test_any_seat_types_the_dice_but_none_picks_seeded_ones(client):
    for dice, status in [("typed", 200), ("seeded", 409)]:
        table = Table(client, dice=dice)
        for side, action in [("soviet", "supply 41a"), ("soviet", "done"), ("german", "done")]:
            table.act(side, action)
        assert table.act("german", "draw 41a").status_code == status


def test_the_seed_is_in_nothing_that_a_seat_is_sent(client):
    table = Table(client, seed="a-secret-seed")
    for path in ("", "/table", "/board", "/record"):
        answer = table.get("soviet", path)
        assert answer.status_code == 200 and "a-secret-seed" not in answer.text


def test_requests_at_the_same_moment_are_taken_one_at_a_time(client):
    table = Table(client)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: table.act("soviet", "supply 41a").status_code, range(6))
    assert sorted(answers) == [200, 409, 409, 409, 409, 409]


@pytest.mark.parametrize(
    "body,status,message",
    [
        (b"{", 400, "not JSON"),
        (b"[" * 5000, 400, "not JSON"),
        (b"[]", 400, "Expected a table"),
        (b'{"game": "red-god"}', 400, "Did you mean 'red-god-of-war'?"),
        (b'{"game": "red-god-of-war", "senario": "belyi"}', 400, "Did you mean 'scenario'?"),
        (b" " * 20_000, 413, "at most 16384 bytes"),
    ],
)
def test_a_bad_body_gets_the_cause(client, body, status, message):
    answer = client.post("/api/v1/matches", content=body)
    assert (answer.status_code, message in answer.json()["error"]) == (status, True)


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_other_sites_cannot_drive_the_server(client, headers):
    assert client.post("/api/v1/matches", json={"game": RGW}, headers=headers).status_code == 403


def test_past_its_limit_the_server_takes_no_more_games(client, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_MATCHES", 0)
    answer = client.post("/api/v1/matches", json={"game": RGW})
    assert (answer.status_code, "limit of 0 games" in answer.text) == (503, True)


def test_games_outlast_the_server_and_tokens_are_not_stored(tmp_path):
    with serving(tmp_path) as client:
        table = Table(client)
        table.act("soviet", "supply 41a")
        before = table.get("soviet", "/table").json()
    assert table.seats["soviet"].encode() not in b"".join(
        p.read_bytes() for p in tmp_path.iterdir()
    )
    with serving(tmp_path) as table.client:
        assert table.get("soviet", "/table").json() == before
        assert table.act("soviet", "undo").status_code == 200


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "hexside.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(hexside.InputError, match="newer Hexside"):
        Store(tmp_path)
