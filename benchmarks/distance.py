"""Play at a distance: many games on one server, and how often a turn changes hands.

python benchmarks/distance.py [--games N] [--pace SECONDS] [--seconds N] [--thinking N]
python benchmarks/distance.py --hand-overs [--games N]

The first starts `hexside serve` on loopback. Each game has a WebSocket for each seat, and every
`pace` seconds reads the position and sends an action, with its version and an Idempotency-Key.
It is run alone, and then beside games in which planners play each other. At the end the server is
killed, and its database is compared with what it acknowledged.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

import hexside
from hexside.games import installed
from hexside.match.mail.receiving import join_by_mail, take_turn
from hexside.match.mail.sending import start_by_mail, write_turn
from hexside.match.mail.turnfile import read_turn_file
from hexside.match.replies import StandingOrders
from hexside.players import make_player
from hexside.web.store import Store

ASK = StandingOrders(no_choice="ask")
STAFF = StandingOrders("staff", "staff", "staff")


class Line:
    """One HTTP connection. A full client would take more of the machine than the server does."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._ends: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None, **headers: str) -> Any:
        if self._ends is None or self._ends[0].at_eof():
            self._ends = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._ends
        content = "" if body is None else json.dumps(body)
        fields = {"Host": "127.0.0.1", "Content-Length": str(len(content))} | headers
        head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
        method = "GET" if body is None else "POST"
        writer.write(f"{method} /api/v1/{path} HTTP/1.1\r\n{head}\r\n{content}".encode())
        status = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", status)[0]))
        if b" 200 " not in status[:13]:
            raise RuntimeError(f"{path}: {answer[:200]!r}")
        return json.loads(answer)


@dataclass
class Table:
    line: Line
    key: str
    seats: dict[str, str]
    to_act: list[str]
    acknowledged: list[str] = field(default_factory=list)

    async def act(self, pick: random.Random) -> float:
        """Seconds from sending an action to its answer."""
        path = f"matches/{self.key}"
        for side in [*self.to_act, *self.seats]:
            token = f"Bearer {self.seats[side]}"
            shown = await self.line.ask(path, Authorization=token)
            self.to_act = shown["to_act"]
            if offered := shown["legal_actions"][side]:
                break
        else:
            return 0
        # Ending phases at random would be over too soon, with too little done.
        action = pick.choice([each for each in offered if each != "done"] or offered)
        body, key = {"action": action, "version": shown["version"]}, str(len(self.acknowledged))
        start = time.perf_counter()
        await self.line.ask(f"{path}/actions", body, Authorization=token, Idempotency_Key=key)
        self.acknowledged.append(action)
        return time.perf_counter() - start


@contextmanager
def server(folder: str) -> Iterator[int]:
    command = [sys.executable, "-m", "hexside", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--data-dir", folder], stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            yield int(re.findall(rb":(\d+)/", process.stdout.readline())[0])
        finally:
            process.kill()


async def _follow(socket: ClientConnection, table: Table) -> None:
    async for news in socket:
        table.to_act = json.loads(news)["to_act"]


async def _play(tables: list[Table], pace: float, seconds: float) -> list[float]:
    async def keep_playing(table: Table) -> list[float]:
        pick, times, end = random.Random(table.key), [], time.monotonic() + seconds
        due = time.monotonic() + pick.random() * pace
        while max(due, time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            times.append(await table.act(pick))
            due += pace * (0.5 + pick.random())
        return times

    return [t for times in await asyncio.gather(*map(keep_playing, tables)) for t in times if t]


async def load(port: int, args: argparse.Namespace) -> list[Table]:
    games, tables, listening = installed(), [], []
    async with AsyncExitStack() as sockets:
        for number in range(args.games):
            line = Line(port)
            new = await line.ask("matches", {"game": games[number % len(games)], "distance": True})
            tables.append(Table(line, new["id"], new["seats"], []))
            for token in new["seats"].values():
                address = f"ws://127.0.0.1:{port}/api/v1/matches/{new['id']}/live"
                socket = await sockets.enter_async_context(connect(address, proxy=None))
                await socket.send(json.dumps({"token": token, "since": 0}))
                listening.append(asyncio.create_task(_follow(socket, tables[-1])))
        for table in tables:  # Kernels and tables load on first use.
            await table.act(random.Random(table.key))
        await _play(tables, args.pace, 2 * args.pace)
        alone = await _play(tables, args.pace, args.seconds)
        for number in range(args.thinking):
            game = hexside.load_game(games[number % len(games)])
            players = dict.fromkeys(game.rules().sides, "planner")
            await Line(port).ask("matches", {"game": game.id, "players": players, "distance": True})
        await _play(tables, args.pace, 4)
        beside = await _play(tables, args.pace, args.seconds)
    slowest = []
    for name, times in (("alone", alone), (f"beside {args.thinking} planners' games", beside)):
        cuts = statistics.quantiles(times, n=20)
        slowest.append(cuts[18])
        print(
            f"{args.games} games {name}: {len(times) / args.seconds:.0f} actions a second, "
            f"median {1000 * cuts[9]:.1f} ms, 95th {1000 * cuts[18]:.1f} ms, "
            f"{sum(t <= 0.1 for t in times) / len(times):.1%} within 100 ms"
        )
    print(f"95th percentile beside the planners, to that alone: {slowest[1] / slowest[0]:.2f}")
    return tables


def lost(folder: str, tables: list[Table]) -> int:
    """How many games are stored with other actions than were acknowledged."""
    with closing(Store(Path(folder))) as store:

        def stored(key: str) -> list[str]:
            with store.using(key) as match:
                entries = match.record.entries
            return [e.action for e in entries if e.side and e.action and not e.standing]

        return sum(stored(table.key) != table.acknowledged for table in tables)


def hand_overs(game: hexside.Game, orders: StandingOrders, seed: int) -> tuple[int, int]:
    """How often the game waits for another player than the last, and its turns."""
    match, last, count = game.start(seed=seed), "", 0
    players = {side: make_player("greedy", f"{seed}/{side}") for side in match.sides}
    while due := match.to_act:
        side = last if last in due else due[0]
        count, last = count + (side != last), side
        match.play(side, players[side].choose(match.view(side)))
        match.reply_for({other: orders for other in match.sides if other != side})
    return count, match.turn


def turn_files(game: hexside.Game, dice: str, seed: int) -> tuple[int, int]:
    """The files of a game by mail, with standing orders, and its turns."""
    rules = game.rules()
    holder = start_by_mail(rules, rules.sides[0], dice)
    copies = {holder.side: holder}
    players = {side: make_player("greedy", f"{seed}/{side}") for side in rules.sides}
    while True:
        holder.give_standing_orders(STAFF)
        while (side := holder.side) in holder.wanted:
            holder.play(side, players[side].choose(holder.view(side)))
        file = read_turn_file(write_turn(holder)[1])
        for other in set(rules.sides) - {side}:
            if other in copies:
                take_turn(copies[other], file)
            else:
                copies[other] = join_by_mail(file, other)
        if not file.postmark.to:
            return file.postmark.number, holder.turn
        holder = copies[file.postmark.to]


def count_hand_overs(games: int) -> None:
    print(f"{'in a turn':18}{'asked':>10}{'standing':>10}{'open':>10}{'sealed':>10}")
    for game in map(hexside.load_game, installed()):
        seeds = range(games)
        runs = [[hand_overs(game, orders, seed) for seed in seeds] for orders in (ASK, STAFF)]
        runs += [[turn_files(game, dice, seed) for seed in seeds] for dice in ("open", "sealed")]
        means = [sum(n for n, _ in run) / sum(turns for _, turns in run) for run in runs]
        print(f"{game.id:18}" + "".join(f"{mean:10.1f}" for mean in means), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="by default 100, or 5 for --hand-overs")
    parser.add_argument("--pace", type=float, default=4, help="between one game's actions")
    parser.add_argument("--seconds", type=float, default=20, help="of each part")
    parser.add_argument("--thinking", type=int, default=5, help="games between planners")
    parser.add_argument("--hand-overs", action="store_true")
    args = parser.parse_args()
    if args.hand_overs:
        count_hand_overs(args.games or 5)
        return
    args.games = args.games or 100
    with tempfile.TemporaryDirectory() as folder:
        with server(folder) as port:
            tables = asyncio.run(load(port, args))
        actions = sum(len(table.acknowledged) for table in tables)
        print(f"{actions} actions acknowledged; games that lost any: {lost(folder, tables)}")


if __name__ == "__main__":
    main()
