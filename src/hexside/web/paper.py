"""A game's map and counters, for the page to print at true size."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexside.components.package import BoundRules
from hexside.core.display import Face
from hexside.core.errors import InputError
from hexside.core.state import Piece
from hexside.drawing.counters import colour_of, draw_for_cutting, stripes_of
from hexside.drawing.gallery import Gallery
from hexside.drawing.markup import Markup
from hexside.drawing.printed import Printed
from hexside.drawing.sheet import Sheet
from hexside.match.game import Game

_SHARPNESS = 4.3
"""Pixels to a unit of the sheet: 300 an inch, for hexes of an inch across and finer for smaller."""


class _Counter(NamedTuple):
    piece: Piece
    front: Face
    back: Face | None


def for_paper(game: Game, scenario: str, gallery: Gallery) -> dict[str, Any]:
    """One scenario's part of the map and its counters; or with none, all that the game has."""
    kit, printed = game.kit, Printed(game.kit, gallery)
    every = [game.rules(name) for name in ([scenario] if scenario else game.scenarios)]
    board = every[0].board if scenario else kit.map.board()
    regular = Sheet(replace(kit.map, picture=None), board, kit.about.legend)
    scan = printed.scan(sheet := Sheet(kit.map, board, kit.about.legend))
    counters: dict[tuple[str, str, Face], _Counter] = {}
    for each in (each for rules in every for each in _counters(rules)):
        counters.setdefault((each.piece.side, each.piece.id, each.front), each)
    if not scenario:
        spare = _spare(every[0], {key for _, key, _ in counters})
        counters |= {
            (c.piece.side, c.piece.id, c.front): c
            for c in _counters(every[0], spare)
            if c.piece.id in spare
        }
    order = {side: index for index, side in enumerate(game.sides)}
    ranked = sorted(counters.values(), key=lambda each: order.get(each.piece.side, len(order)))
    units = [{"side": each.piece.side, "formation": each.front.formation} for each in ranked]
    stripes = stripes_of(units, kit.about.sides)
    shared = printed.shared(
        [
            (piece, printed.picture_of(piece, back=False), front.factors)
            for piece, front, _ in ranked
        ]
    )
    # A picture that stands for units with different factors would make them all alike.
    drawn_only = {each.piece.id for each, lacking in zip(ranked, shared, strict=True) if lacking}

    def drawn(piece: Piece, face: Face | None, *, back: bool) -> dict[str, str] | None:
        own = "" if piece.id in drawn_only else printed.picture_of(piece, back=back)
        if not (face or own):
            return None
        colour = colour_of(piece.side, kit.about.sides)
        art = face and draw_for_cutting(face, colour, stripes.get((piece.side, face.formation)))
        return {"art": str(art or ""), "printed": own and f"/art/{own}/face"}

    return {
        "scenarios": [{"id": name, "title": kit.scenarios[name].title} for name in game.scenarios],
        "map": _map(regular, regular.draw()),
        "printed": scan and _map(sheet, scan.linked(_SHARPNESS)),
        "counters": [
            {
                "id": piece.id,
                "name": piece.name or piece.id,
                "front": drawn(piece, front, back=False),
                "back": drawn(piece, back, back=True),
            }
            for piece, front, back in ranked
        ],
        "legend": [{"name": name, "art": str(art)} for name, art in regular.swatches()],
    }


def _map(sheet: Sheet, art: Markup) -> dict[str, Any]:
    across = sheet.layout.spacing[sheet.layout.flat]
    return {"art": str(art), "box": sheet.box._asdict(), "hex": across}


def _spare(rules: BoundRules, used: Container[str]) -> dict[str, Piece]:
    """The counters in the box that no scenario uses, such as one that a special rule brings."""
    play, spare = rules.position(rules.opening()), {}
    for row in rules.counters():
        key, values = str(row.get("id", "")), {name: row[name] for name in row if name != "id"}
        # Some rules know a counter by its id, and the others must be told its values.
        for fields in ({}, values):
            if key and key not in used and key not in spare:
                with suppress(InputError):
                    spare[key] = rules.make_unit(play, key, fields)
    return spare


def _counters(rules: BoundRules, spare: Mapping[str, Piece] | None = None) -> Iterator[_Counter]:
    """Each unit as it is set up and as it is flipped, with no badge that both sides have."""
    state = rules.opening()
    state.units |= spare or {}
    play = rules.position(state)
    pieces, before = dict(play.units), rules.faces(play)
    for key in before:
        with suppress(InputError):
            rules.flip(play, play.units[key])
    after: Mapping[str, Face] = rules.faces(play)
    for key, face in before.items():
        faces = sorted((face, after.get(key, face)), key=lambda each: each.reduced or each.turned)
        front, back = (_as_printed(one, other) for one, other in (faces, reversed(faces)))
        yield _Counter(pieces[key], front, None if back == front else back)


def _as_printed(face: Face, other: Face) -> Face:
    own = tuple(badge for badge in face.badges if badge not in other.badges)
    return replace(face, badges=own, details=(), trace=(), spent=False, carried_by="")
