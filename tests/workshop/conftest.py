from contextlib import closing

import pytest
from starlette.testclient import TestClient
from support import RGW

from hexside.web.app import create_app
from hexside.web.settings import Settings
from hexside.web.store import Store


class Bench:
    """One folder, reached as the page reaches it."""

    def __init__(self, client, path):
        self.client, self.path = client, path

    def write(self, name, content):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def text(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def open(self):
        opened = self.client.get(f"folders/{self.path.name}").json()
        self.files, self.stamps = opened["files"], opened["stamps"]
        return opened

    def get(self, route, **query):
        return self.client.get(f"folders/{self.path.name}/{route}", params=query)

    def post(self, route, **body):
        return self.client.post(f"folders/{self.path.name}/{route}", json=body)

    def save(self, files, **more):
        return self.post("save", files=files, stamps=self.stamps, **more)


@pytest.fixture(scope="package")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("workshop")


@pytest.fixture(scope="package")
def client(data):
    with closing(Store(data)) as store:
        app = create_app(store, settings=Settings(workshop=True))
        yield TestClient(app, "http://127.0.0.1/api/v1/workshop/")


@pytest.fixture
def started(client, data):
    def start(source, ruleset=RGW, **choices):
        answer = client.post("folders", json={"source": source, "ruleset": ruleset} | choices)
        assert answer.status_code == 201, answer.text
        return Bench(client, data / "folders" / answer.json()["key"])

    return start


@pytest.fixture
def bench(started):
    return started("stand-ins")
