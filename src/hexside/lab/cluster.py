"""The same games on a Dask cluster. Each worker needs this version of Hexside."""

import pickle
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from hexside.core.errors import InputError, quoted
from hexside.lab.simulation import Played, Simulation
from hexside.lab.workers import KILLED, Finished, Job
from hexside.match.version import VERSION

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long a run waits for a cluster that has no worker."""

_QUEUED_A_THREAD = 4


def run_on(scheduler: str, simulations: Sequence[Simulation], jobs: Iterable[Job]) -> Finished:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'hexside[dask]'.") from None
    try:
        client: Any = distributed.Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {quoted(scheduler)}: {error}") from None
    waiting, running = iter(jobs), dict[Any, Job]()
    # As bytes, or Dask would search each kit for tasks.
    packed = [pickle.dumps(simulation) for simulation in simulations]
    with client:
        while True:
            room = _QUEUED_A_THREAD * _threads(client) - len(running)
            for job in islice(waiting, max(0, room)):
                # Each task carries its own data, so that none is lost with a worker.
                task = (packed[job.variant], job.seed, VERSION)
                running[client.submit(_play, *task, pure=False)] = job
            if not running:
                return
            try:
                done = distributed.wait(list(running), WORKER_SECONDS, "FIRST_COMPLETED").done
            except TimeoutError:
                continue
            for future in done:
                job = running.pop(future)
                try:
                    yield job, future.result()
                except distributed.KilledWorker:
                    yield job, Played(job.seed, fault=KILLED)
                except ImportError as error:
                    raise InputError(f"A worker cannot load Hexside: {error}.") from None


def _threads(client: Any) -> int:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError(f"The cluster has had no worker for {WORKER_SECONDS} seconds.") from None
    return max(1, sum(client.nthreads().values()))


def _play(packed: bytes, seed: int, version: str) -> Played:
    if version != VERSION:
        raise InputError(f"A worker has Hexside {VERSION}, and this machine has {version}.")
    simulation: Simulation = pickle.loads(packed)
    return simulation.play(seed)
