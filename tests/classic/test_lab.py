"""The lab, on a game in a folder and on an owner's copy of a built-in game."""

import shutil

import pytest
from distributed import LocalCluster
from support import RGW, hexside, hexside_json

from hexside import load_game
from hexside.lab.cluster import run_on
from hexside.lab.simulation import Simulation
from hexside.lab.workers import Job, run_here

LOOPBACK = "127.0.0.1"


@pytest.fixture
def starter(tmp_path):
    hexside("create", tmp_path / "game")
    scenario = tmp_path / "game" / "scenarios" / "crossing.toml"
    scenario.write_text(scenario.read_text().replace("turns = 7", "turns = 3"))
    return tmp_path / "game"


def test_records_and_a_report_of_a_folders_game(starter, tmp_path):
    files = "--records", tmp_path / "kept", "--report", tmp_path / "report.html"
    found = hexside_json("simulate", starter, "--players", "greedy,random", *files)
    assert len(found["results"]) == 1 and not found["crashes"]
    page = (tmp_path / "report.html").read_text()
    assert "Kestrel Bridge" in page and "KB-6.1" in page
    shutil.rmtree(starter)
    (record,) = (tmp_path / "kept").iterdir()
    assert hexside("verify", record).returncode == 0


def test_an_optional_house_rule_is_compared(starter):
    words = "--compare", "KB-hot-blood", "--players", "greedy,random", "--workers", 1
    found = hexside_json("simulate", starter, *words)
    assert found["compare"]["clause"] == "hot-blood=on"
    assert "KB-hot-blood" in found["cites"]
    assert "KB-hot-blood" not in found["compare"]["off"]["cites"]


def test_a_clusters_workers_need_no_folder(starter, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXSIDE_KERNELS", "plain")
    copy = tmp_path / "copy"
    hexside("components", RGW, "-o", copy)
    games = [load_game(starter).rules(), load_game(RGW, copy).rules()]
    simulations = [Simulation(g.kit, g.scenario, g.options, ["random"]) for g in games]
    jobs = [Job(0, 1), Job(1, 1)]
    expected = dict(run_here(simulations, jobs, 1))
    assert all(played.result for played in expected.values())
    shutil.rmtree(starter)
    shutil.rmtree(copy)
    local = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), f"{LOOPBACK}:0")
    with LocalCluster(n_workers=1, threads_per_worker=1, host=LOOPBACK, **local) as cluster:
        assert dict(run_on(cluster.scheduler_address, simulations, jobs)) == expected
