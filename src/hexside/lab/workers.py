"""Many games at once, on this machine's cores."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import NamedTuple, cast

from hexside.lab.simulation import Played, Simulation

KILLED = "The process that was playing it was killed, and so was the next."


class Job(NamedTuple):
    variant: int
    """Which of the run's simulations."""
    seed: int


Finished = Generator[tuple[Job, Played], None, None]
"""Games as they end, in any order. Closing it stops the work."""


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_here(simulations: Sequence[Simulation], jobs: Iterable[Job], workers: int) -> Finished:
    waiting = iter(jobs)
    if workers <= 1:
        yield from ((job, simulations[job.variant].play(job.seed)) for job in waiting)
        return
    busy: dict[Connection, _Worker] = {}
    retried: set[Job] = set()

    def hire(*first: Job) -> None:
        # All start before any is sent its work, since sending waits for the process to wake.
        with _deaf_children():
            fresh = [_Worker(simulations) for _ in first]
            busy.update((worker.line, worker) for worker in fresh)
        for worker, job in zip(fresh, first, strict=True):
            worker.send(job)

    try:
        hire(*islice(waiting, workers))
        while busy:
            worker = busy[cast("Connection", wait(list(busy))[0])]
            job, played = worker.job, worker.receive()
            if played is None and job not in retried:
                retried.add(job)
                busy.pop(worker.line).stop()
                hire(job)
                continue
            following = next(waiting, None)
            if played and following:
                worker.send(following)
            else:
                busy.pop(worker.line).stop()
                if following:
                    hire(following)
            yield job, played or Played(job.seed, fault=KILLED)
    finally:
        for worker in busy.values():
            worker.stop()


class _Worker:
    """A process with a pipe of its own.

    The standard library's pools share one pipe, and hang if a worker dies while writing to it.
    """

    def __init__(self, simulations: Sequence[Simulation]) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self.line: Connection = ours
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._unsent: Sequence[Simulation] | None = simulations

    def send(self, job: Job) -> None:
        self.job = job
        with suppress(OSError):  # It has died, as `receive` will find.
            self.line.send((self._unsent, job))
        self._unsent = None

    def receive(self) -> Played | None:
        """None if the process has died."""
        try:
            return cast("Played", self.line.recv())
        except (EOFError, OSError):
            return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.line.close()


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The run has ended.
        simulations, job = line.recv()
        while True:
            line.send(simulations[job.variant].play(job.seed))
            _, job = line.recv()


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes that start inside this block do not hear Ctrl-C, and we hear it afterwards."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
