"""A real server on a port of its own, and a game on it."""

import json
import threading
from contextlib import closing, contextmanager

import httpx
from support import RGW
from websockets.sync.client import connect

from hexside.web.app import create_app
from hexside.web.server import _listen, server_for
from hexside.web.settings import Settings
from hexside.web.store import Store


@contextmanager
def serving(folder, **settings):
    with closing(Store(folder)) as store, _listen("127.0.0.1", 0) as listener:
        server = server_for(create_app(store, settings=Settings(**settings)))
        thread = threading.Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


class Table:
    def __init__(self, client, **choices):
        self.client = client
        started = client.post("/api/v1/matches", json={"game": RGW} | choices).json()
        self.path, self.seats = f"/api/v1/matches/{started['id']}", started["seats"]
        self.started = started

    def get(self, side, path=""):
        return self.client.get(self.path + path, headers=self.seat(side))

    def act(self, side, action, path="/actions"):
        return self.client.post(self.path + path, json={"action": action}, headers=self.seat(side))

    def seat(self, side):
        return {"Authorization": f"Bearer {self.token(side)}"}

    def token(self, side):
        return self.started["spectator"] if side == "spectator" else self.seats[side]

    def post(self, side, path, **body):
        return self.client.post(self.path + path, json=body, headers=self.seat(side))

    @contextmanager
    def listen(self, side, origin=None, **hello):
        address = str(self.client.base_url).replace("http", "ws", 1) + self.path + "/live"
        with connect(address, origin=origin, proxy=None) as socket:
            socket.send(json.dumps({"token": self.token(side)} | hello))
            yield socket


def heard(socket, wanted=lambda news: True):
    """The first news that is wanted."""
    while not wanted(news := json.loads(socket.recv(60))):
        pass
    return news
