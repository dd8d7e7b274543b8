"""The routes for the book, the desk, replay and whole records."""

import pytest
from serving import Table, serving
from support import RGW

import hexside
from hexside.match.cases import judge

WW3 = "world-war-3"
CASE = {
    "game": WW3,
    "title": 'A "quoted" <title>',
    "terrain": {"1010": ["land", "rough"]},
    "units": {
        "a": {"side": "eastern", "points": 7, "hex": "1009"},
        "d": {"side": "western", "points": 2, "hex": "1010"},
    },
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as client:
        yield client


def test_a_question_is_answered_and_saves_as_a_case_file(client, tmp_path):
    asking = {"case": CASE, "question": "attack", "units": ["a"], "hex": "1010"}
    waiting = client.post("/api/v1/desk/ask", json=asking | {"dice": []}).json()
    assert waiting["steps"][0]["notes"][-1]["facts"]["differential"] == 7 - 2 - 2
    assert waiting["rolls"] == list("123456")
    rolled = client.post("/api/v1/desk/ask", json=asking | {"dice": [4]}).json()
    assert any(note["facts"].get("die") == 4 for note in rolled["steps"][1]["notes"])

    file = tmp_path / "saved.toml"
    file.write_bytes(client.post("/api/v1/desk/write", json=rolled["case"]).content)
    assert judge(file).title == CASE["title"]
    assert client.post("/api/v1/desk/read", content=file.read_bytes()).json() == rolled["case"]


def test_the_desk_draws_the_position_as_stated(client):
    shown = client.post("/api/v1/desk/position", json=CASE).json()
    assert {unit["id"]: unit["hex"] for unit in shown["units"]} == {"a": "1009", "d": "1010"}
    assert "Rough" in client.post("/api/v1/desk/map", json=CASE).json()["hexes"]["1010"]["terrain"]


@pytest.mark.parametrize(
    "route,body,status,words",
    [
        ("read", b"game = ", 400, "Invalid value"),
        ("read", b'game = "chess"', 400, "no game 'chess'"),
        ("judge", b'{"game": "world-war-3"}', 400, "no [[steps]]"),
        ("ask", b'{"case": {"game": "world-war-3"}, "question": "fly", "units": []}', 400, "'fly'"),
        ("map", b" " * 300_000, 413, "at most"),
    ],
    ids=["toml", "game", "steps", "question", "size"],
)
def test_bad_input_to_the_desk_is_explained(client, route, body, status, words):
    answer = client.post(f"/api/v1/desk/{route}", content=body)
    assert answer.status_code == status and words in answer.json()["error"]


def test_the_book_names_cases_that_can_be_fetched(client):
    book = client.get(f"/api/v1/games/{RGW}/book").json()
    name = next(rule for rule in book["rules"] if rule["id"] == "RGW-river-half")["cases"][0]
    assert client.get(f"/api/v1/games/{RGW}/cases/{name}").json()["title"] == book["cases"][name]
    assert client.get(f"/api/v1/games/{RGW}/cases/nothing").status_code == 404
    assert client.get("/api/v1/games/chess/book").status_code == 404


def test_the_whole_record_takes_every_token_and_opens_again(client):
    table = Table(client, seed=5)
    table.act("soviet", "supply 41a")

    def whole(seats):
        return client.post(
            table.path + "/record", json={"seats": seats}, headers=table.seat("soviet")
        )

    assert whole({"soviet": table.seats["soviet"]}).status_code == 403
    assert whole(dict.fromkeys(table.seats, table.seats["soviet"])).status_code == 403
    opened = client.post("/api/v1/records", content=whole(table.seats).content).json()
    seat = {"Authorization": f"Bearer {opened['seats']['soviet']}"}
    again = client.get(f"/api/v1/matches/{opened['id']}", headers=seat)
    assert opened["playable"] and again.json() == table.get("soviet").json()


def test_a_damaged_record_is_refused_with_its_line(client):
    lines = hexside.load_game(RGW).start(seed=1).record.text().splitlines()
    refusal = client.post("/api/v1/records", content=b"\n".join([lines[0], *lines[2:], b"x", b""]))
    assert refusal.status_code == 400 and "line" in refusal.json()["error"]
    assert client.post("/api/v1/records", content=b"").status_code == 400


def test_an_earlier_position_can_be_seen_but_not_played(client):
    table = Table(client, seed=5)
    before = table.get("soviet", "/table").json()
    table.act("soviet", "supply 41a")
    past = table.get("soviet", f"/table?at={len(before['log']) - 1}").json()
    assert past["units"] == before["units"] != table.get("soviet", "/table").json()["units"]
    assert past["actions"] == []
    assert table.get("soviet", "/table?at=99").status_code == 400
