"""One game, played by the computer from set-up to victory."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hexside.components.kit import Kit
from hexside.core.errors import InputError
from hexside.core.rulebook import Options
from hexside.core.ruling import Note
from hexside.core.state import Result
from hexside.core.step import Effect, verbs_of
from hexside.hexes.labels import Hex
from hexside.match.dice import Dice
from hexside.match.game import bind, start_match, start_playout
from hexside.match.playout import Playout
from hexside.players import Player, check_player, make_player
from hexside.players.random import RandomPlayer


@dataclass
class Played:
    seed: int
    result: Result | None = None
    """None if the game crashed."""
    verbs: Counter[str] = field(default_factory=Counter)
    """The decisions made, by verb. Dice and cancelled selections are not among them."""
    cites: Counter[str] = field(default_factory=Counter)
    """How many lines of the log cite each clause."""
    battles: Counter[Hex] = field(default_factory=Counter)
    points: list[dict[str, int]] = field(default_factory=list)
    """Each side's, had the game ended after each turn."""
    fault: str = ""
    record: bytes = field(default=b"", compare=False, repr=False)


@dataclass(frozen=True)
class Simulation:
    kit: Kit
    scenario: str
    options: Options
    players: Sequence[str]
    """In the order of the sides, or one name for all."""
    recorded: bool = False
    detailed: bool = False
    """Whether to note the battles, and the points turn by turn."""

    def seating(self) -> dict[str, str]:
        """Who plays each side. Raises InputError."""
        sides = bind(self.kit, self.scenario, self.options).sides
        names = list(self.players) * (len(sides) if len(self.players) == 1 else 1)
        if len(names) != len(sides):
            raise InputError(f"Name one player, or one for each of {', '.join(sides)}.")
        for name in names:
            check_player(name, self.kit.about.package)
        return dict(zip(sides, names, strict=True))

    def play(self, seed: int) -> Played:
        """A game that crashes comes back with its fault, and its record up to there."""
        played = self._attempt(seed, self.recorded)
        if played.fault and not self.recorded:
            played.record = self._attempt(seed, recorded=True).record
        return played

    def _attempt(self, seed: int, recorded: bool) -> Played:
        rules, played, match = bind(self.kit, self.scenario, self.options), Played(seed), None
        players = {side: make_player(n, f"{seed}/{side}") for side, n in self.seating().items()}
        try:
            if recorded:
                match = start_match(rules, rules.opening(), Dice(seed), "seeded")
                opening: Sequence[Note] = match.record.entries[-1].events
            playout = match or start_playout(rules, Dice(seed))
            if not recorded:
                opening = playout.begin().sequel
            played.cites.update(map(str, _cited(opening)))
            play_out(playout, players, played, self.detailed)
        except Exception as error:
            played = Played(seed, fault=f"{type(error).__name__}: {error}")
        if match:
            played.record = match.record.text()
        return played


def play_out(
    playout: Playout, players: Mapping[str, Player], played: Played, detailed: bool = False
) -> Played:
    """Play to the end, adding what happens to `played`."""
    # A word may only select in one step, and act in another.
    verbs = {step: verbs_of(step) for step in playout.rules.steps}
    acts, selects, drops_one = Effect.ACTS, Effect.SELECTS, Effect.DROPS_ONE
    counted: list[str] = []
    notes: list[Note] = []
    cited: list[str] = []
    selecting: dict[str, list[str]] = {side: [] for side in players}
    play = playout.position
    while stack := play.state.stack:
        player = players[side := (step := stack[-1]).sides(play)[0]]
        if type(player) is RandomPlayer:
            action = player.pick(step.offers(play, side))
        else:
            action = player.choose(playout.view(side))
        sequel = playout.play(side, action).sequel
        effect, pending = verbs[type(step)][action.verb].effect, selecting[side]
        notes += playout.logged
        notes += sequel
        if len(notes) > 50:  # A whole game's notes would crowd the processor's cache.
            cited += _cited(notes)
            notes.clear()
        if detailed:
            _survey(playout, (*playout.logged, *sequel), played)
        if effect is selects:
            pending.append(action.verb)
        elif effect is drops_one:
            del pending[-1:]
        else:
            if effect is acts:
                counted += pending
                counted.append(action.verb)
            pending.clear()
    played.result = playout.result
    played.verbs.update(counted)
    cited += _cited(notes)
    played.cites.update({str(clause): count for clause, count in Counter(cited).items()})
    return played


def _survey(playout: Playout, notes: Iterable[Note], played: Played) -> None:
    for note in notes:
        if "chances" in note.facts and "hex" in note.facts:
            played.battles[note.facts["hex"]] += 1
    if playout.result:
        played.points.append(playout.result.points)
    while len(played.points) < playout.turn - 1:
        played.points.append(playout.rules.points(playout.position))


def _cited(notes: Iterable[Note]) -> list[str]:
    cited: list[str] = []
    for note in notes:
        cited += note.cited() if note.items else note.cites
    return cited
