"""Playing against the computer, through the routes."""

import gzip
import json
import random
import threading
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from hexside.core.action import Action
from hexside.players import PLAYERS
from hexside.players.random import RandomPlayer
from hexside.web import opponents
from hexside.web.app import create_app
from hexside.web.store import Store

SAMPLES = Path(__file__).parent / "samples"
MEETING = "meeting-engagement-late-1942"


class Game:
    def __init__(self, client, game="red-god-of-war", **choices):
        self.client = client
        started = client.post("/api/v1/matches", json={"game": game, "seed": 1} | choices).json()
        self.id, self.seats = started["id"], started["seats"]

    def ask(self, side, path, body=None):
        return self.client.request(
            "GET" if body is None else "POST",
            f"/api/v1/matches/{self.id}{path}",
            json=body,
            headers={"Authorization": f"Bearer {self.seats[side]}"},
        )

    def __call__(self, side, path, body=None):
        response = self.ask(side, path, body)
        assert response.status_code == 200, response.text
        return response.json()


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def client(store, monkeypatch):
    monkeypatch.setattr(opponents, "make_opponent", lambda name, _: PLAYERS[name]("1"))
    return TestClient(create_app(store), "http://127.0.0.1")


def test_a_whole_game_against_the_computer(client):
    game, pick, deeds = Game(client, players={"soviet": "greedy"}), random.Random(1), []
    assert game("german", "/summary")["players"] == {"soviet": "greedy"}
    assert game("german", "/board")["players"] == {"soviet": "greedy"}
    table = game("german", "/table")
    while not table["result"]:
        if table["to_act"] == ["german"]:
            legal = table["legal_actions"]["german"]
            actions = ["done" if "done" in legal else pick.choice(legal)]
            table = game("german", "/play", {"actions": actions, "since": 10**6})["table"]
            continue
        answer = game("german", "/computer", {"deeds": 100, "since": 10**6})
        assert answer["deeds"] and answer["table"]["side"] == "german"
        table, deeds = answer["table"], deeds + answer["deeds"]
    assert {(deed["side"], deed["fallback"]) for deed in deeds} == {("soviet", False)}
    assert {arrow["kind"] for deed in deeds for arrow in deed["arrows"]} == {"move", "assault"}
    assert game("german", "/computer", {})["deeds"] == []


def test_no_answer_depends_on_the_computers_secret_orders(client, store, monkeypatch):
    """Two games differ only in what the computer wrote."""
    answers, written = [], []
    for seed in "12":
        monkeypatch.setitem(PLAYERS, "random", lambda _, seed=seed: Writer(seed))
        monkeypatch.setitem(PLAYERS, "planner", PLAYERS["greedy"])
        game = Game(client, "desert-war", scenario=MEETING)
        person, computer = game.seats
        game(computer, "/player", {"player": "random"})
        seen = [game(person, "/computer", {})]
        for seat in game.seats:
            seen += [
                game(seat, path) for path in ("", "/table", "/table?at=1", "/summary", "/case")
            ]
            seen += [game(seat, path, {}) for path in ("/play", "/computer")]
            assert game.ask(seat, "/revealed?at=1").status_code == 400
            lines = map(json.loads, game.ask(seat, "/record").text.splitlines())
            assert {line["side"] for line in lines if line.get("private")} <= {person} & {seat}
        answers.append([*seen, game(person, "/hint")])
        with store.using(game.id) as match:
            written.append(match.show(computer)["plots"])
    assert written[0] != written[1]
    assert answers[0] == answers[1]
    assert answers[0][0]["deeds"][0]["actions"] == ["send"]

    log = game(person, "/play", {"actions": ["send"]})["table"]["log"]
    due = [plot for plot in written[1] if not plot["later"]]
    assert due and len(due) < len(written[1])
    assert game(person, f"/revealed?at={len(log) - 1}") == due


class Writer(RandomPlayer):
    """Writes many orders before it sends them."""

    choices = 0

    def choose(self, view):
        self.choices += 1
        if self.choices > 80 and Action("send") in view.legal_actions:
            return Action("send")
        while (action := super().choose(view)).verb in ("send", "erase"):
            pass
        return action


class Throws(RandomPlayer):
    def choose(self, view):
        raise RuntimeError("no idea")


class Cheats(RandomPlayer):
    def choose(self, view):
        return Action("win")


@pytest.mark.parametrize("broken", [Throws, Cheats])
@pytest.mark.parametrize("name", ["red-god-of-war", "desert-war"])
def test_a_player_that_fails_gets_a_legal_fallback(client, monkeypatch, broken, name):
    monkeypatch.setitem(PLAYERS, "random", broken)
    game = Game(client, name)
    for side in game.seats:
        game(side, "/player", {"player": "random"})
    while (answer := game(side, "/computer", {"deeds": 100}))["table"]["turn"] == 1:
        assert answer["deeds"]
    assert all(deed["fallback"] for deed in answer["deeds"])


def test_a_deed_with_no_end_is_reported_and_not_recorded(client, monkeypatch):
    monkeypatch.setattr(opponents, "make_opponent", lambda *_: Writer("1"))
    monkeypatch.setattr(opponents, "MAX_ACTIONS_A_DEED", 5)
    game = Game(client, "desert-war", scenario=MEETING)
    person, computer = game.seats
    game(computer, "/player", {"player": "random"})
    response = game.ask(person, "/computer", {})
    assert (response.status_code, "no way to go on" in response.text) == (500, True)
    game(computer, "/player", {"player": None})
    assert len(game(computer, "/table")["log"]) == 1


def test_a_side_can_be_taken_back_while_the_computer_thinks(client, monkeypatch):
    thinking, taken, answers = threading.Event(), threading.Event(), []

    class Slow(RandomPlayer):
        def choose(self, view):
            thinking.set()
            assert taken.wait(30)
            return super().choose(view)

    monkeypatch.setitem(PLAYERS, "random", Slow)
    game = Game(client, players={"soviet": "random"})
    asking = threading.Thread(target=lambda: answers.append(game("german", "/computer", {})))
    asking.start()
    assert thinking.wait(30)
    assert game("soviet", "/player", {"player": None}) == {"players": {}}
    taken.set()
    asking.join()
    assert (answers[0]["deeds"], len(answers[0]["table"]["log"])) == ([], 1)


def test_the_computer_consents_and_leaves_typed_dice_to_people(client):
    game = Game(client, players={"soviet": "random"}, dice="typed", seed=None)
    game("german", "/actions", {"action": "override move 41a 0813"})
    assert game("german", "/table")["log"][-1]["override"]
    while (table := game("german", "/computer", {"deeds": 9})["table"])["to_act"] != ["chance"]:
        if table["to_act"] == ["german"]:
            game("german", "/actions", {"action": "done"})
    assert game("german", "/computer", {})["deeds"] == []
    assert game("soviet", "/actions", {"action": table["actions"][0]["text"]})["legal"]


def test_a_hint_changes_nothing_and_can_be_played(client):
    game, kinds = Game(client), set()
    while "move" not in kinds:
        side = game("soviet", "/summary")["to_act"][0]
        before, hint = game(side, "/table"), game(side, "/hint")
        assert game(side, "/table") == before
        assert game(side, "/play", {"actions": hint["actions"]})["played"] == len(hint["steps"])
        kinds |= {arrow["kind"] for arrow in hint["arrows"]}


def test_a_hint_words_an_action_as_its_button_does(client):
    game = Game(client, "central-command")
    for _ in range(4):
        side = game("us", "/summary")["to_act"][0]
        hint = game(side, "/hint")
        labels = {action["text"]: action["label"] for action in game(side, "/table")["actions"]}
        assert hint["steps"][0]["label"] == labels[hint["actions"][0]]
        game(side, "/play", {"actions": hint["actions"]})


def test_bad_input_is_refused_in_words(client, monkeypatch):
    monkeypatch.setattr("hexside.web.library.installed", lambda: ["red-god-of-war"])
    games = client.get("/api/v1/games").json()
    assert games[0]["players"] == ["random", "greedy", "planner"]
    for players in ({"french": "random"}, {"soviet": "genius"}, {"soviet": 1}, ["soviet"]):
        body = {"game": "red-god-of-war", "players": players}
        assert client.post("/api/v1/matches", json=body).status_code == 400
    game = Game(client, players={"soviet": "random"})
    for side, path, body in [
        ("german", "/computer", {"deeds": 0}),
        ("german", "/computer", {"actions": ["done"]}),
        ("german", "/player", {}),
        ("german", "/player", {"player": "genius"}),
        ("german", "/hint", None),
        ("soviet", "/hint", None),
        ("soviet", "/play", {"actions": ["done"]}),
        ("soviet", "/actions", {"action": "override skip"}),
        ("german", "/revealed", None),
        ("german", "/revealed?at=99", None),
    ]:
        response = game.ask(side, path, body)
        assert (response.status_code, "error" in response.json()) == (400, True), (path, body)
    assert client.post(f"/api/v1/matches/{game.id}/computer", json={}).status_code == 401


def test_the_computer_keeps_its_seat_in_a_released_database(tmp_path):
    sample = SAMPLES / "schema-2.sqlite3.gz"
    (tmp_path / "hexside.sqlite3").write_bytes(gzip.decompress(sample.read_bytes()))
    seat = json.loads((SAMPLES / "expected.json").read_text())[sample.name]
    with closing(Store(tmp_path)) as store:
        answer = TestClient(create_app(store), "http://127.0.0.1").post(
            f"/api/v1/matches/{seat['id']}/computer",
            json={},
            headers={"Authorization": f"Bearer {seat['token']}"},
        )
    assert answer.json()["players"] == seat["players"]
    assert [deed["side"] for deed in answer.json()["deeds"]] == seat["to_act"]
