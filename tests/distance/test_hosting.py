"""The host's part: limits, names, notices, lost links and crashes."""

import json
import queue
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
from aiosmtpd.controller import Controller
from serving import Table, heard, serving
from support import hexside, hexside_json

from hexside import InputError
from hexside.web import notices
from hexside.web.guard import Guard
from hexside.web.settings import Settings


def test_past_a_limit_of_rate_the_refusal_says_when_to_come_back(tmp_path):
    with serving(tmp_path, rate=1) as client:
        table = Table(client, game="ringworld")
        second = client.post("/api/v1/matches", json={"game": "ringworld"})
        assert second.status_code == 429 and "1 games an hour" in second.json()["error"]
        refused = next(a for a in (table.get("red", "/room") for _ in range(500)) if a.is_error)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")


def test_messages_are_limited(client):
    table = Table(client, game="ringworld")
    statuses = [table.post("red", "/messages", text="Hello").status_code for _ in range(40)]
    assert statuses[:20] == [200] * 20 and 429 in statuses
    assert table.post("blue", "/messages", text="Hello").status_code == 200


def test_behind_a_proxy_it_goes_by_its_public_name_alone(tmp_path):
    with serving(tmp_path, public_url="https://games.example") as client:

        def start(**headers):
            return client.post("/api/v1/matches", json={"game": "ringworld"}, headers=headers)

        for host in ("games.example", "127.0.0.1"):
            links = start(Host=host, Origin="https://games.example").json()["links"]
            assert links["red"].startswith("https://games.example/#join/")
        assert start(Host="other.example", Origin="http://other.example").status_code == 403
        assert start(Origin="null").status_code == 403


def test_on_every_address_it_still_goes_by_no_strange_name():
    guard = Guard(None, None, Settings())
    assert guard._goes_by("192.0.2.7") and not guard._goes_by("rebound.example")


@pytest.mark.parametrize(
    "settings", [{"public_url": "games.example"}, {"webhook": "file:///x"}, {"smtp": "smtp://h"}]
)
def test_a_bad_setting_names_its_flag(settings):
    with pytest.raises(InputError, match="--" + next(iter(settings)).replace("_", "-")):
        Settings(**settings)


@contextmanager
def webhook(statuses):
    posts = queue.Queue()

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(statuses.pop(0) if statuses else 204)
            self.end_headers()
            posts.put(json.loads(body))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", posts
        server.shutdown()


@contextmanager
def mail_server():
    letters = queue.Queue()

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            letters.put((envelope.rcpt_tos, envelope.content))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Inbox(), "127.0.0.1", port, server_hostname="test", ready_timeout=60)
    server.start()
    yield f"smtp://127.0.0.1:{port}", letters
    server.stop()


def test_a_seat_is_told_of_its_turn_and_of_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(notices, "RETRY_SECONDS", 0.05)
    with (
        webhook([500]) as (hook, posts),
        mail_server() as (smtp, letters),
        serving(
            tmp_path,
            webhook=hook,
            smtp=smtp,
            mail_from="club@games.example",
            public_url="https://games.example",
            quiet_seconds=0,
        ) as client,
    ):
        table = Table(client, distance=True)
        table.post("soviet", "/seat", webhook=True)
        table.post("german", "/seat", name="@everyone", webhook=True, email="ann@home.example")
        table.post("german", "/seat", standing={"no_choice": "ask"})
        table.act("soviet", "done")
        failed, notice = posts.get(timeout=60), posts.get(timeout=60)
        assert failed == notice and (notice["event"], notice["side"]) == ("turn", "german")
        assert notice["name"] == "@everyone" and "@" not in notice["text"]
        table.act("soviet", "resign")
        assert posts.get(timeout=60)["event"] == "end"
        sent = [letters.get(timeout=60) for _ in range(2)]
    assert posts.empty() and letters.empty()
    turn, end = (message_from_bytes(raw, policy=policy.default) for _, raw in sent)
    assert [to for to, _ in sent] == [["ann@home.example"]] * 2
    assert "German side to act" in turn["Subject"] and "over" in end["Subject"]
    assert f"https://games.example/#match/{table.started['id']}" in turn.get_content()
    assert not any(token in turn.get_content() + str(notice) for token in table.seats.values())


@contextmanager
def process(folder):
    """It ends as `kill -9` would end it."""
    command = [sys.executable, "-m", "hexside", "serve", "--no-browser", "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, "--data-dir", folder], **output) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0].rstrip("/")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.kill()
        assert server.stdout.read() == ""  # It logs no request, and so no token.


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    with process(tmp_path) as client:
        table = Table(client, distance=True)
        again = {"json": {"action": "supply 41a"}, "headers": table.seat("soviet")}
        again["headers"]["Idempotency-Key"] = "once"
        first = client.post(table.path + "/actions", **again)
        before = table.get("soviet").json()
        alone = Table(client, distance=True, players={"soviet": "greedy"})

    key = table.started["id"]
    assert hexside_json("host", "games", "--data-dir", tmp_path)[0]["id"] == key
    with process(tmp_path) as client:
        table.client = alone.client = client
        assert client.post(table.path + "/actions", **again).json() == first.json()
        assert table.get("soviet").json() == before
        with alone.listen("german", since=1) as socket:
            assert heard(socket, lambda news: news["log"])["log"][0]["side"] == "soviet"

        link = hexside("host", "link", key, "soviet", "--data-dir", tmp_path).stdout.strip()
        assert table.get("soviet").status_code == 403
        table.seats["soviet"] = link.rpartition("/")[2]
        assert table.get("soviet").json() == before
        stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        assert not any(table.token(seat).encode() in stored for seat in ("soviet", "spectator"))

        record = tmp_path / "kept.hexgame"
        assert hexside("host", "remove", key, "-o", record, "--data-dir", tmp_path).returncode == 0
        assert table.get("soviet").status_code == 404 and b"supply 41a" in record.read_bytes()
