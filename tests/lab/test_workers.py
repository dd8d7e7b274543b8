"""A run gives the same games on any workers, and outlives the death of one."""

import multiprocessing
import os

import psutil
import pytest
from distributed import LocalCluster

import hexside
from hexside.core.errors import InputError
from hexside.lab.cluster import run_on
from hexside.lab.simulation import Simulation
from hexside.lab.workers import KILLED, Job, run_here

RULES = hexside.load_game("world-war-3").rules()
SIMULATIONS = [Simulation(RULES.kit, RULES.scenario, RULES.options, ["random"])]
JOBS = [Job(0, seed) for seed in range(12)]
LOOPBACK = "127.0.0.1"


@pytest.fixture(autouse=True)
def quick_to_start(monkeypatch):
    monkeypatch.setenv("HEXSIDE_KERNELS", "plain")


@pytest.fixture(scope="module")
def expected():
    return dict(run_here(SIMULATIONS, JOBS, 1))


def test_a_worker_that_is_killed_loses_no_game(expected):
    others, run = set(multiprocessing.active_children()), run_here(SIMULATIONS, JOBS[:7], 2)
    first = next(run)
    (set(multiprocessing.active_children()) - others).pop().kill()
    assert dict([first, *run]) == {job: expected[job] for job in JOBS[:7]}


class Deadly:
    """Unpickling it ends the process."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_game_that_kills_its_worker_is_reported():
    ((job, played),) = run_here([Deadly()], JOBS[:1], 2)
    assert (job, played.result, played.fault) == (JOBS[0], None, KILLED)


def test_a_cluster_plays_the_same_games_though_a_worker_is_killed(expected):
    # With any address left to its default, Dask asks the network which one it has.
    local = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), f"{LOOPBACK}:0")
    with LocalCluster(n_workers=2, threads_per_worker=1, host=LOOPBACK, **local) as cluster:
        run = run_on(cluster.scheduler_address, SIMULATIONS, JOBS)
        first = next(run)
        psutil.Process(cluster.workers[0].pid).kill()
        assert dict([first, *run]) == expected


def test_an_address_that_is_none_is_explained():
    with pytest.raises(InputError, match="No Dask scheduler"):
        next(run_on("tcp://127.0.0.1:port", SIMULATIONS, JOBS))
