"""A game as it comes in the box, from which matches are started."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from hexside.components.files import reading
from hexside.components.folder import GAME_FILE, explaining, is_folder, ruleset_of
from hexside.components.kit import Kit
from hexside.components.package import BoundRules, Package
from hexside.core.action import Action
from hexside.core.errors import InputError, unknown
from hexside.core.orders import seal
from hexside.core.rulebook import Options
from hexside.core.ruling import plain
from hexside.core.state import CHANCE, Secret, State
from hexside.core.view import View
from hexside.games import RULESETS, find_package, installed
from hexside.match.dice import Dice
from hexside.match.match import Match
from hexside.match.playout import Playout
from hexside.match.record import FORMAT, DiceKind, Entry, Header, Record
from hexside.match.recordfile import RecordFile
from hexside.match.version import VERSION


class Game:
    def __init__(self, kit: Kit, owners: Path | None = None) -> None:
        self.kit = kit
        self.id = kit.about.id
        self.title = kit.about.title
        self.sides = list(kit.about.sides)
        self.package = kit.about.package
        self.owners = owners
        """The owner's or the designer's folder."""
        package = find_package(self.package)
        self.folder = owners if owners and package.folder_kit else package.folder
        """Holds its cases/."""
        self.rulebook = package.rulebook(kit)

    @property
    def scenarios(self) -> list[str]:
        """Their ids, from the shortest to the largest."""

        return [scenario["id"] for scenario in self._scenarios]

    def start(
        self,
        scenario: str | None = None,
        *,
        seed: int | str | None = None,
        dice: str = "seeded",
        off: Iterable[str] = (),
        readings: Mapping[str, str] | None = None,
        warn: Iterable[str] = (),
        record: str | PathLike[str] | None = None,
    ) -> Match:
        """Start a match. With `record`, each action is on disk before `play` returns."""
        rules = self.rules(scenario, self.rulebook.choose(off, readings, warn))
        match = start_match(rules, rules.opening(), Dice(seed), dice)
        if record is not None:
            file = RecordFile.create(Path(record), match.record)
            match.belong_to(file, len(match.record.lines), append=True)
        return match

    def rules(self, scenario: str | None = None, options: Options | None = None) -> BoundRules:
        if scenario is None:
            # Setting up every scenario to rank them is slow, and seldom needed.
            turns = {name: card.turns for name, card in self.kit.scenarios.items()}
            shortest = [name for name in turns if turns[name] == min(turns.values())]
            scenario = shortest[0] if len(shortest) == 1 else self.scenarios[0]
        with explaining(self.owners, overlaid=not self.kit.about.ruleset):
            return bind(self.kit.only(scenario), scenario, options or self.rulebook.choose())

    def imagine(
        self,
        view: View,
        guesses: Mapping[str, Sequence[Action | str]] | None = None,
        seed: int | str | None = None,
    ) -> Playout:
        """A game to look ahead in, where each other side has played the actions guessed for it.

        A guess is the actions that would write this turn's secret orders. The game has its own
        dice; with no seed, the caller plays `chance`.
        """
        guesses = {side: g for side, g in (guesses or {}).items() if side != view.side}
        sent = {s.side for s in view.state.seals if s.written == view.turn}
        playout = imagine(view, seed, reopen=guesses)
        for side, actions in guesses.items():
            for action in (*actions, *["send"] * (side in sent)):
                playout.play(side, action)
        return playout

    def describe(self) -> dict[str, Any]:
        """What `hexside games` and the start page show."""
        about, book = self.kit.about, self.rulebook
        return {
            "id": self.id,
            "title": self.title,
            "subject": about.subject,
            "notice": about.notice,
            "credits": about.credits,
            "sides": self.sides,
            "side_styles": plain(about.sides),
            "scenarios": plain(self._scenarios),
            "switches": [plain(rule) for rule in book.rules.values() if rule.off],
            "limits": [plain(rule) for rule in book.rules.values() if rule.waivable],
            "readings": plain(list(book.readings.values())),
        }

    @cached_property
    def _scenarios(self) -> list[dict[str, Any]]:
        described = map(self._describe, self.kit.scenarios)
        return sorted(described, key=lambda s: (s["turns"], s["hexes"], s["units"]))

    def _describe(self, scenario: str) -> dict[str, Any]:
        rules = self.rules(scenario)
        return {
            "id": scenario,
            "title": rules.card.title,
            "briefing": rules.card.briefing,
            "sides": list(rules.sides),
            "turns": rules.turns,
            "hexes": len(rules.board),
            "units": len(rules.opening().units),
        }


def load_game(game: str | PathLike[str], components: str | PathLike[str] | None = None) -> Game:
    """An installed game by its id, or the game in a folder.

    Files in the folder `components` replace an installed game's stand-ins.
    """
    name, owners = source_of(game, components)
    if owners is None:
        return installed_game(name)
    package = package_of(owners, name)
    with explaining(owners, overlaid=not package.folder_kit):
        return Game(package.read_kit(owners), owners)


def source_of(
    game: str | PathLike[str], components: str | PathLike[str] | None
) -> tuple[str, Path | None]:
    """The id, if one was given, and the folder."""
    name = os.fspath(game)
    if is_folder(name) and (name != game or name not in installed()):
        if components is not None:
            raise InputError(f"{name} is a folder, so it takes no other folder of components.")
        return "", Path(name)
    if name != game or os.sep in name:
        raise InputError(f"{name}: there is no such folder. `hexside games` lists the games' ids.")
    return name, None if components is None else Path(components)


@lru_cache(maxsize=32)
def installed_game(game: str) -> Game:
    package = find_package(game)
    if package.folder_kit:
        raise InputError(f"{game} is a set of rules, not a game. `hexside create DIR` starts one.")
    return Game(package.read_kit(None))


def folder_game(folder: Path) -> Game:
    return load_game(folder)


def package_of(folder: Path, game: str = "") -> Package:
    """The rules that a folder's game.toml names. If a `game` is given, it may name none."""
    package = find_package(game) if game else None
    ruleset = ruleset_of(folder)
    if package and ruleset in ("", game):
        return package
    known = [*installed(), *installed(RULESETS)]
    with reading(folder / GAME_FILE):
        if not ruleset:
            raise InputError(
                f'no ruleset is named. Write `ruleset = "NAME"`, with one of: {", ".join(known)}.'
            )
        if ruleset not in known:
            raise InputError("ruleset: " + unknown("ruleset", ruleset, known))
        if package:
            raise InputError(f"ruleset: the folder is for {ruleset}, not {game}. Name that game.")
    return find_package(ruleset)


def bind(kit: Kit, scenario: str, options: Options) -> BoundRules:
    """The rules for one scenario. Their tables are slow to build, so they are shared."""
    return _bound(msgspec.json.encode((kit, scenario, options)))


def start_match(rules: BoundRules, state: State[Any, Any], dice: Dice, kind: str) -> Match:
    if kind != "seeded" and kind != "typed":
        raise InputError(unknown("kind of dice", kind, ["seeded", "typed"]))
    record = Record(header_for(rules, state, dice, "seeded" if kind == "seeded" else "typed"))
    # With a side's key its seals could be guessed at, so the keys are withheld like the seed.
    keys = {"secrets": plain(_secrets(rules, dice))} if rules.secret_orders else {}
    record.add(Entry(CHANCE, change=keys, private=True, seed=dice.seed))
    match = Match(rules, record)
    match.begin()
    return match


def header_for(rules: BoundRules, state: State[Any, Any], dice: Dice, kind: DiceKind) -> Header:
    return Header(
        format=FORMAT,
        hexside=VERSION,
        game=rules.game,
        scenario=rules.scenario,
        options=rules.options,
        dice=kind,
        seed_hash=dice.fingerprint(),
        state_format=find_package(rules.package).state_format,
        state=plain(state),
        kit=rules.kit,
    )


def start_playout(rules: BoundRules, dice: Dice) -> Playout:
    """The same game as `start_match` gives with these dice, unrecorded. It awaits `begin`."""
    state = rules.opening()
    state.secrets = _secrets(rules, dice)
    return Playout(rules, rules.position(state), dice)


def imagine(view: View, seed: int | str | None = None, reopen: Collection[str] = ()) -> Playout:
    """A game in which other sides have no secret orders, and some have yet to send this turn's."""
    rules, state = view.rules, view.state.copy()
    if rules.secret_orders:
        state.secrets = {side: state.secrets.get(side, Secret()) for side in rules.sides}
        state.seals = tuple(
            seal(state.secrets[s.side], s.side, s.written, s.due)
            for s in state.seals
            if s.written < state.turn or s.side not in reopen
        )
    playout = Playout(rules, rules.position(state), None if seed is None else Dice(seed))
    playout.begin()
    return playout


def _secrets(rules: BoundRules, dice: Dice) -> dict[str, Secret]:
    return {side: Secret(dice.key_for(side)) for side in rules.sides if rules.secret_orders}


@lru_cache(maxsize=16)
def _bound(key: bytes) -> BoundRules:
    kit, scenario, options = msgspec.json.decode(key, type=tuple[Kit, str, Options])
    package = find_package(kit.about.package)
    return package.ruleset(kit, scenario, package.rulebook(kit), options)
