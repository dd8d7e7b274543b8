"""News over the WebSocket."""

import pytest
from serving import Table, heard
from websockets.exceptions import ConnectionClosed, InvalidStatus

from hexside.web import hub, live


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closing:
        heard(socket, lambda _: False)
    return closing.value.rcvd.code


def test_moves_arrive_and_a_dropped_connection_catches_up(client):
    table = Table(client, distance=True)
    with table.listen("german", since=0) as socket:
        log = heard(socket)["log"]
        table.act("soviet", "supply 41a")
        log += heard(socket, lambda news: news["log"])["log"]
        assert log[-1]["action"] == "supply 41a"
        assert table.get("soviet", "/room").json()["seats"]["german"]["here"]
    table.act("soviet", "done")
    table.post("soviet", "/messages", text="Your move")
    with table.listen("german", since=len(log)) as socket:
        news = heard(socket)
    shown = table.get("german", "/table").json()
    assert log + news["log"] == shown["log"]
    assert (news["version"], news["to_act"]) == (shown["version"], shown["to_act"])
    assert [message["text"] for message in news["messages"]] == ["Your move"]


def test_nobody_hears_of_anothers_drafts(client):
    table = Table(client, game="ringworld", distance=True)
    first, second, _ = table.seats
    with table.listen(second, since=0) as rival, table.listen("spectator", since=0) as spectator:
        for socket in (rival, spectator):
            before = heard(
                socket, lambda news: news["spectators"] and news["seats"][second]["here"]
            )
        draft = table.get(first).json()["legal_actions"][first][1]
        assert table.act(first, draft).status_code == 200
        table.post(first, "/messages", text="Next")
        for socket in (rival, spectator):
            assert heard(socket)["messages"][0]["text"] == "Next"
    assert table.get("spectator").json()["version"] == before["version"]


def test_the_computer_plays_unasked_and_has_no_token(client):
    table = Table(client, game="ringworld", distance=True, players={"red": "random"})
    assert "red" not in table.seats and "red" not in table.started["links"]
    with table.listen("spectator") as socket:
        heard(socket, lambda news: "red" not in news["to_act"])


def test_a_replaced_token_hears_no_more(client):
    table = Table(client, distance=True)
    with table.listen("german") as socket:
        heard(socket)
        fresh = table.post("german", "/token").json()
        assert closed_with(socket) == 4403
    assert table.get("german").status_code == 403
    table.seats["german"] = fresh["token"]
    assert table.get("german").status_code == 200 and fresh["link"].endswith(fresh["token"])


@pytest.mark.parametrize(
    "hello,code", [({"token": "guess"}, 4403), ({"since": -1}, 4400), ({"token": "x" * 5000}, 1009)]
)
def test_a_bad_hello_is_refused(client, hello, code):
    with Table(client).listen("soviet", **hello) as socket:
        assert closed_with(socket) == code


def test_the_socket_takes_no_actions_and_no_other_site(client):
    table = Table(client)
    with table.listen("soviet") as socket:
        socket.send('{"action": "done"}')
        assert closed_with(socket) == 4400
    foreign = table.listen("soviet", origin="http://other.example")
    with pytest.raises(InvalidStatus, match="403"), foreign:
        pass


def test_connections_are_limited(client, monkeypatch):
    monkeypatch.setattr(hub, "MOST_FOR_A_SEAT", 1)
    table = Table(client)
    with table.listen("soviet") as first:
        heard(first)
        with table.listen("soviet") as second:
            assert closed_with(second) == 4429
    monkeypatch.setattr(live, "HELLO_SECONDS", 0)
    with pytest.raises(ConnectionClosed) as closing, table.listen("german") as socket:
        heard(socket)
    assert closing.value.rcvd.code == 4401
