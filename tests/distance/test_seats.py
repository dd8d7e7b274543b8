"""What a seat can do at a distance, and what it cannot do to another."""

import hashlib
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import Table
from support import hexside, hexside_json

READS = ("", "/table", "/table?at=0", "/summary", "/luck", "/case", "/record", "/room", "/messages")


def test_a_repeated_request_gets_its_first_answer_and_acts_once(client):
    table = Table(client, distance=True)

    def send(action):
        headers = table.seat("soviet") | {"Idempotency-Key": "k1"}
        return client.post(table.path + "/actions", json={"action": action}, headers=headers)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, ["supply 41a"] * 4))
    assert {(answer.status_code, answer.text) for answer in answers} == {(200, answers[0].text)}
    actions = [line["action"] for line in table.get("soviet", "/table").json()["log"]]
    assert actions.count("supply 41a") == 1
    assert send("done").status_code == 422


def test_a_stale_request_does_nothing_even_if_it_is_legal_again(client):
    table = Table(client, distance=True)
    version = table.get("soviet").json()["version"]
    assert table.post("soviet", "/actions", action="supply 41a", version=version).status_code == 200
    table.act("soviet", "undo")
    for route, body in [("/actions", {"action": "supply 41a"}), ("/play", {"actions": ["done"]})]:
        answer = table.post("soviet", route, version=version, **body)
        assert answer.status_code == 409
        assert answer.json().get("refusal", answer.json())["facts"] == {"stale": True}
    assert table.post("soviet", "/actions", action="done", version=version + 3).status_code == 409
    assert table.get("soviet").json()["version"] == version + 2


def test_all_sides_can_send_their_orders_at_the_same_moment(client):
    table = Table(client, game="ringworld", distance=True)
    versions = {side: table.get(side).json()["version"] for side in table.seats}

    def send(side):
        return table.post(side, "/actions", action="send", version=versions[side]).status_code

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(send, table.seats)) == [200] * 3
    assert [line["reveals"] for line in table.get("red", "/table").json()["log"]].count(True) == 1


def test_no_route_shows_or_undoes_anothers_drafts(client):
    table = Table(client, game="desert-war", distance=True)
    while (shown := table.get("spectator").json())["prompt"]["title"] != "Orders":
        table.act(shown["to_act"][0], "done")
    writer, rival = table.seats

    def seen():
        asked = [(seat, path) for seat in (rival, "spectator") for path in READS]
        refusals = [table.act(rival, action, "/checks").text for action in ("undo", "deselect")]
        return [table.get(seat, path).text for seat, path in asked] + refusals

    before = seen()
    for verb in ("select", "move", "select"):
        offered = table.get(writer).json()["legal_actions"][writer]
        assert table.act(writer, next(a for a in offered if a.startswith(verb))).status_code == 200
    assert seen() == before
    assert table.act(rival, "undo").status_code == 409
    assert table.get(rival, "/revealed?at=0").status_code == 400
    assert table.get(rival, "/hint").status_code == 403
    assert table.post(rival, "/record", seats=table.seats).status_code == 403


@pytest.mark.parametrize(
    "route,body",
    [
        ("/actions", {"action": "draw 41a"}),
        ("/play", {"actions": ["resign"]}),
        ("/checks", {"action": "done"}),
        ("/computer", {}),
        ("/player", {"player": "random"}),
        ("/seat", {"name": "x"}),
        ("/messages", {"text": "x"}),
        ("/token", {}),
        ("/mail/write", {}),
    ],
)
def test_a_spectator_can_only_watch(client, route, body):
    assert Table(client, dice="typed").post("spectator", route, **body).status_code == 403


def test_the_seed_is_committed_to_and_then_published(client, tmp_path):
    refusal = client.post(
        "/api/v1/matches", json={"game": "ringworld", "seed": 1, "distance": True}
    )
    assert refusal.status_code == 400 and "would know the dice" in refusal.json()["error"]
    table, pick = Table(client, distance=True), random.Random(1)
    published = table.started["seed_hash"]
    while not any(line["dice"] for line in table.get("spectator", "/table").json()["log"]):
        side = table.get("spectator", "/summary").json()["to_act"][0]
        table.act(side, pick.choice(table.get(side).json()["legal_actions"][side]))
    assert table.get("soviet", "/summary").json()["seed"] is None
    assert b'"seed":' not in table.get("soviet", "/record").content

    table.act("german", "resign")
    summary, record = table.get("spectator", "/summary").json(), tmp_path / "over.hexgame"
    assert summary["result"]["winner"] == "soviet"
    assert hashlib.sha256(summary["seed"].encode()).hexdigest() == published
    record.write_bytes(table.get("german", "/record").content)
    rolled = sum(
        len(json.loads(line).get("dice", ())) for line in record.read_text().splitlines()[1:]
    )
    assert hexside_json("verify", record, "--seed-hash", published)[0]["rolls"] == rolled > 0
    assert hexside("verify", record, "--seed-hash", "0" * 64).returncode == 1


def test_a_seat_keeps_its_wishes_and_shows_only_its_name(client):
    table, name = Table(client, distance=True), "<b>Ann</b> '; --"
    table.post("soviet", "/seat", name=name, seen=1, standing={"losses": "staff"})
    own = table.post("soviet", "/seat", standing={"reactions": "decline"}).json()["wishes"]
    assert (own["name"], own["seen"], own["standing"]["losses"]) == (name, 1, "staff")
    theirs = table.get("german", "/room").json()
    assert theirs["seats"]["soviet"] == {"name": name, "player": None, "here": False}


@pytest.mark.parametrize(
    "route,body,words",
    [
        ("/seat", {"name": "a\nb"}, "one line"),
        ("/seat", {"name": "a" * 41}, "40"),
        ("/seat", {"standing": {"losses": "staf"}}, "Did you mean 'staff'?"),
        ("/seat", {"email": "a@b.example\nBcc: c@d.example"}, "not an address"),
        ("/seat", {"email": "a@b.example"}, "has not set up notices by email"),
        ("/messages", {"text": " "}, "empty"),
        ("/messages", {"text": "a" * 2001}, "2000"),
    ],
)
def test_bad_wishes_and_messages_are_explained(client, route, body, words):
    answer = Table(client, game="ringworld", distance=True).post("red", route, **body)
    assert answer.status_code == 400 and words in answer.json()["error"]


def test_a_standing_order_answers_at_once_and_is_marked(client):
    table, pick = Table(client, game="ringworld", distance=True), random.Random(1)
    while (shown := table.get("spectator").json())["prompt"]["title"] != "Reaction":
        side = shown["to_act"][0]
        offered = table.get(side).json()["legal_actions"][side]
        table.act(
            side, pick.choice([a for a in offered if a.startswith(("send", "raid"))] or offered)
        )
        if table.get(side).json()["result"]:
            table = Table(client, game="ringworld", distance=True)
    side = shown["to_act"][0]
    table.post(side, "/seat", standing={"reactions": "decline"})
    own = [line for line in table.get(side, "/table").json()["log"] if line["side"] == side]
    assert (own[-1]["action"], own[-1]["standing"]) == ("pass", True)


def test_a_refusal_is_also_given_again(client):
    table = Table(client, distance=True)
    table.post("german", "/seat", standing={"no_choice": "ask"})
    headers = table.seat("german") | {"Idempotency-Key": "early"}
    for _ in range(2):
        answer = client.post(table.path + "/actions", json={"action": "done"}, headers=headers)
        assert answer.status_code == 409
        table.act("soviet", "done")
    assert table.get("german").json()["to_act"] == ["german"]


def test_the_computer_gives_nothing_away_for_a_person(client):
    for players, kept in [({}, True), ({"german": "random"}, False)]:
        table = Table(client, distance=True, players=players)
        if not players:
            table.post("german", "/player", player="random")
        unit = next(u["id"] for u in table.get("soviet").json()["units"] if u["side"] == "german")
        assert table.act("soviet", f"override remove {unit}").status_code == 200
        assert (unit in [u["id"] for u in table.get("soviet").json()["units"]]) == kept


def test_a_seats_record_holds_no_key_with_which_to_guess_at_its_seals(client):
    table = Table(client, game="ringworld", distance=True)
    table.act("red", table.get("red").json()["legal_actions"]["red"][1])
    own = table.get("red", "/record").content.partition(b"\n")[2]
    assert b'"orders"' in own and b'"key"' not in own
