"""Starting a folder, its map and its pictures, and the workshop's guards."""

import io
import re
import zipfile
from contextlib import closing

import pytest
from starlette.testclient import TestClient
from support import RGW

import hexside
from hexside.web.app import create_app
from hexside.web.store import Store
from hexside.web.workshop import routes
from workshop import samples


def upload(client, name, content):
    return client.post("uploads", params={"name": name}, content=content)


def test_a_module_becomes_a_folder_with_the_board_that_is_chosen(client, started):
    found = upload(client, "valley.vmod", samples.module()).json()
    assert [board["name"] for board in found["boards"]] == ["Valley", "Annex"]
    assert found["pieces"] == 3 and "lost.png" in " ".join(found["warnings"])
    annex = started("module", upload=found["upload"], board=found["boards"][1]["id"]).open()
    assert "picture" not in annex["files"]["map.toml"]
    assert "lost.png" in " ".join(annex["notes"])
    again = client.post(
        "folders", json={"source": "module", "ruleset": RGW, "upload": found["upload"]}
    )
    assert again.status_code == 400


@pytest.mark.parametrize("ruleset", [RGW, "classic"])
def test_a_scan_is_fitted_and_its_terrain_proposed(client, started, ruleset):
    token = upload(client, "C:\\scans\\My Map.PNG", samples.printed_map()).json()["upload"]
    bench = started("scan", ruleset, upload=token)
    opened = bench.open()
    assert opened["scan"] == "images/my-map.png" and "map.toml" not in opened["files"]
    clicks = [
        dict(zip(("x", "y", "label"), (*samples.centre(label), label), strict=True))
        for label in ("0101", "0801", "0706")
    ]
    fitted = bench.post("fit", file=opened["scan"], clicks=clicks).json()
    assert {*samples.HEXES} <= {*fitted["hexes"]}
    painted = {"0101": "clear", "0305": "clear", "0502": "woods", "0603": "woods"}
    asked = {"map": fitted["layout"], "hexes": samples.HEXES, "painted": painted}
    proposals = bench.post("propose", **asked).json()["proposals"]
    assert {at for at, kind, _ in proposals if kind == "woods"} == samples.WOODS - {*painted}


def test_the_example_plays_and_a_blank_map_has_the_size_asked(started):
    example = started("example", "classic", title="Twice")
    blank = started("blank", "classic", title="Twice", columns=5, rows=3)
    assert (example.path.name, blank.path.name) == ("twice", "twice-2")
    assert hexside.load_game(example.path).start(seed=1).to_act
    assert len(blank.open()["files"]["hexes.csv"]["rows"]) == 15


@pytest.mark.parametrize("name,content", [("a.vmod", b"PK\3\4 cut short"), ("a.png", b"words")])
def test_a_bad_upload_is_explained_and_leaves_nothing(client, data, name, content):
    before = {*data.glob(".workshop-*/*")}
    refusal = upload(client, name, content)
    assert refusal.status_code == 400 and name in refusal.json()["error"]
    assert str(data) not in refusal.text and {*data.glob(".workshop-*/*")} == before


def test_an_upload_over_the_limit_is_refused_even_if_it_states_no_length(client, monkeypatch):
    monkeypatch.setattr(routes, "MAX_ARCHIVE_BYTES", 10)
    assert upload(client, "a.vmod", iter([b"x" * 8] * 2)).status_code == 413


def test_a_picture_never_replaces_another(bench):
    def add(content):
        address = f"folders/{bench.path.name}/images?name=../Guards.exe"
        return bench.client.post(address, content=content).json()["file"]

    red, grey = samples.counter("red", "1"), samples.counter("grey", "2")
    assert [add(red), add(grey), add(red)] == [f"images/guards{n}.png" for n in ("", "-2", "")]
    assert bench.get("image", file="images/guards.png").headers["content-type"] == "image/png"


def test_nothing_outside_the_folder_is_read_or_written(bench, tmp_path):
    (tmp_path / "other.png").write_bytes(samples.counter("red", ""))
    (tmp_path / "other.toml").write_text("private = 1\n")
    for name in ("images", "scenarios"):
        (bench.path / name).symlink_to(tmp_path)
    (bench.path / "numbers.toml").symlink_to(tmp_path / "other.toml")
    opened = bench.open()
    assert (list(opened["files"]), opened["images"]) == (["game.toml"], {})
    for name in ("images/other.png", str(tmp_path / "other.png"), "../x.png", "game.toml", "\0"):
        assert bench.get("image", file=name).status_code == 404
    for name in ("../x.toml", "scenarios/../../x.toml", "scenarios/x.toml", "numbers.toml", "x.py"):
        assert bench.save({name: {"a": 1}}, overrule=[name]).status_code == 400
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other.png", "other.toml"]
    packed = zipfile.ZipFile(io.BytesIO(bench.get("zip").content))
    assert packed.namelist() == [f"{bench.path.name}/game.toml"]
    assert bench.client.get("folders/nothing").status_code == 404


def test_a_server_that_others_can_reach_refuses_every_route(tmp_path):
    with closing(Store(tmp_path)) as store:
        app = create_app(store)
        client = TestClient(app, "http://127.0.0.1")
        own = [route for route in app.routes if route.path.startswith("/api/v1/workshop")]
        assert len(own) > 10
        for route in own:
            answer = client.request(min(route.methods), re.sub(r"\{\w+\}", "x", route.path))
            assert answer.status_code == 403 and "--public-url" in answer.json()["error"]
