"""What the page needs beyond the position: the drawn board, the counters' art and the log.

Every field named `art` is an SVG document from `hexside.drawing`. All else is plain text.
"""

from collections.abc import Container, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec

from hexside.components.package import BoundRules
from hexside.core.display import Marker
from hexside.core.ruling import plain
from hexside.core.state import Piece
from hexside.core.view import View
from hexside.drawing.counters import MARKER_SPOTS, SIZE, STACK_STEP, draw_marker
from hexside.drawing.printed import Printed
from hexside.drawing.sheet import Sheet
from hexside.match.book import describe_rules
from hexside.match.match import Match
from hexside.players import players_for
from hexside.web.seating import ONLOOKER
from hexside.web.shelf import Shelf


def board_of(match: Match, shelf: Shelf | None = None) -> dict[str, Any]:
    """Everything that stays the same through a match. An owner's art needs the shelf."""
    rules = match.rules
    if shelf:
        shelf.keep_art(rules.kit.art)  # The folder may have come since the record did.
    about, book = rules.kit.about, rules.rulebook
    return {
        "title": about.title,
        "scenario": rules.card.title,
        "briefing": rules.card.briefing,
        "notice": about.notice,
        "credits": about.credits,
        "sides": {side: plain(about.sides[side]) for side in rules.sides},
        "secret_orders": rules.secret_orders,
        "rules": describe_rules(book, book.rules.values(), rules.options, {}),
        "game": rules.game,
        "shelf": shelf.key_of(rules.kit) if shelf else rules.game,
        "folder": rules.kit.origin,
        "designed": bool(about.ruleset),
        "overlays": [
            {"name": name, "title": overlay.title, "needs_unit": overlay.needs_unit}
            for name, overlay in rules.overlays_in_use().items()
        ],
        "spares": _spares(rules),
        "map": map_of(rules) | owners_art(rules, shelf),
        "player_choices": players_for(rules.package),
    }


def _spares(rules: BoundRules) -> list[dict[str, str]]:
    """Counters in the box that the scenario leaves out, which an override can add."""
    play = rules.position(rules.opening())
    left = (rules.make_unit(play, key, {}) for key in rules.counter_ids() if key not in play.units)
    return [{"id": unit.id, "side": unit.side, "name": unit.name or unit.id} for unit in left]


def shown_to(match: Match, side: str) -> dict[str, Any]:
    if side != ONLOOKER:
        return match.show(side)
    return match.view().describe() | match.particulars(None)


def table_of(match: Match, side: str, since: int, shelf: Shelf | None = None) -> dict[str, Any]:
    """The position as one seat sees it, with its log from line `since` on."""
    shown = with_art(shown_to(match, side), match.position.units, match.rules, shelf)
    return shown | {"log": match.log(side, since)}


def past_table(match: Match, view: View, shelf: Shelf | None = None) -> dict[str, Any]:
    """An earlier position in the same shape, with nothing to be done in it."""
    idle = {"legal_actions": {}, "actions": [], "ready": [], "can_undo": False, "log": []}
    shown = with_art(view.describe(), view.units, match.rules, shelf)
    return shown | idle | {"dice": match.record.header.dice}


def summary_of(match: Match) -> dict[str, Any]:
    rules, header = match.rules, match.record.header
    seeds = {"seeded": match.record.seed, "open": header.mail}
    return {
        "game": rules.game,
        "title": rules.kit.about.title,
        "sides": plain(rules.kit.about.sides),
        "scenario": rules.card.title,
        "turn": match.turn,
        "turns": rules.turns,
        "to_act": match.to_act,
        "result": match.result and msgspec.structs.asdict(match.result),
        "playable": bool(match.record.seed),
        "dice": header.dice,
        "seed_hash": header.seed_hash,
        "seed": seeds.get(header.dice) or None if match.result else None,
        "mail": match.particulars(None).get("mail"),
    }


def with_art(
    shown: dict[str, Any], pieces: Mapping[str, Piece], rules: BoundRules, shelf: Shelf | None
) -> dict[str, Any]:
    sides = rules.kit.about.sides
    units = shown["units"] + shown["off_map"]
    counters = Printed(rules.kit, shelf.gallery if shelf else None).counters(units, pieces)
    for unit, art in zip(units, counters, strict=True):
        unit["art"] = str(art)
    for marker in shown["markers"]:
        marker["art"] = str(draw_marker(msgspec.convert(marker, Marker), sides))
    return shown


def without_held(table: dict[str, Any], held: Container[str]) -> dict[str, str]:
    """Put a key in place of each drawing. Returns the drawings whose keys are not held."""
    new = {}
    for piece in (*table["units"], *table["off_map"], *table["markers"]):
        art = piece["art"]
        key = piece["art"] = _key_of(art)
        if key not in held:
            new[key] = art
    return new


@lru_cache(maxsize=4096)
def _key_of(art: str) -> str:
    return blake2b(art.encode(), digest_size=6).hexdigest()


def owners_art(rules: BoundRules, shelf: Shelf | None) -> dict[str, Any]:
    """What this server has of the art that the kit names."""
    printed = Printed(rules.kit, shelf.gallery if shelf else None)
    scan = printed.scan(_sheet_of(rules)) if rules.kit.map.picture else None
    return {"printed": scan and scan.describe(), "printed_counters": printed.has_counters()}


@lru_cache(maxsize=16)
def _sheet_of(rules: BoundRules) -> Sheet:
    return Sheet(rules.kit.map, rules.board, rules.kit.about.legend)


@lru_cache(maxsize=16)
def map_of(rules: BoundRules) -> dict[str, Any]:
    sheet = _sheet_of(rules)
    return {
        "art": str(sheet.draw()),
        "box": sheet.box._asdict(),
        "period": sheet.layout.period if sheet.wraps else 0,
        "corners": sheet.layout.corners(),
        "counter": {"size": SIZE, "stack_step": STACK_STEP},
        "marker_spots": MARKER_SPOTS,
        "hexes": {
            label: {
                "centre": centre,
                "place": rules.board.places.get(label, ""),
                "terrain": sheet.terrain_of(label),
            }
            for label, centre in sheet.centres.items()
        },
        "legend": [{"name": name, "art": str(art)} for name, art in sheet.swatches()],
    }
