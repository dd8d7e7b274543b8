"""A deed as arrows on the map: where units go, and what they attack."""

from typing import Any

from hexside.core.ruling import Ruling
from hexside.match.playout import Playout

Arrow = dict[str, Any]


class Sketch:
    """Watches the actions of one deed."""

    def __init__(self, game: Playout, side: str) -> None:
        self._game, self._side = game, side
        self._stood = {unit.id: unit.hex for unit in game.position.units.values()}
        self._routes: list[list[str]] = []
        self._attack: list[tuple[str, str]] = []

    def before_action(self) -> None:
        play = self._game.position
        prompt = play.state.stack[-1].prompt(play.copy(), self._side)
        origins = [play.units[unit].hex for unit in prompt.chosen if unit in play.units]
        if prompt.target:
            self._attack = [(origin, prompt.target) for origin in origins if origin]

    def after_action(self, ruling: Ruling) -> None:
        for note in (*ruling.notes, *ruling.sequel):
            if route := note.facts.get("route"):
                self._routes.append(list(route))
            if note.facts.get("origin") and note.facts.get("hex"):
                self._attack.append((note.facts["origin"], note.facts["hex"]))

    def arrows(self) -> list[Arrow]:
        moves = {
            (self._stood.get(unit.id), unit.hex): unit.id
            for unit in self._game.position.units.values()
            if unit.hex and unit.hex != self._stood.get(unit.id)
        }
        return [
            *(arrow("move", self._route(*ends)) | {"unit": unit} for ends, unit in moves.items()),
            *(arrow("assault", list(shot)) for shot in dict.fromkeys(self._attack)),
        ]

    def _route(self, start: str | None, end: str) -> list[str]:
        taken = (route for route in self._routes if (route[0], route[-1]) == (start, end))
        return next(taken, [start, end] if start else [end])


def arrow(kind: str, path: list[str]) -> Arrow:
    """In the shape of a plot."""
    return {"kind": kind, "path": path, "area": []}
