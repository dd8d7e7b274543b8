"""What the page needs beyond the position: the drawn board, the counters' art and the log.

Every field named `art` is an SVG document from `hexside.drawing`. All else is plain text.
"""

from collections.abc import Container
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec

from hexside.components.package import BoundRules
from hexside.core.display import Marker
from hexside.core.ruling import plain
from hexside.core.view import View
from hexside.drawing.counters import MARKER_SPOTS, SIZE, STACK_STEP, draw_counters, draw_marker
from hexside.drawing.sheet import Sheet
from hexside.match.book import describe_rules
from hexside.match.match import Match
from hexside.players import players_for
from hexside.web.seating import ONLOOKER


def board_of(match: Match) -> dict[str, Any]:
    """Everything that stays the same through a match."""
    rules = match.rules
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
        "overlays": [
            {"name": name, "title": overlay.title, "needs_unit": overlay.needs_unit}
            for name, overlay in rules.overlays.items()
        ],
        "map": map_of(rules),
        "player_choices": players_for(rules.package),
    }


def shown_to(match: Match, side: str) -> dict[str, Any]:
    if side != ONLOOKER:
        return match.show(side)
    return match.view().describe() | match.particulars(None)


def table_of(match: Match, side: str, since: int) -> dict[str, Any]:
    """The position as one seat sees it, with its log from line `since` on."""
    return with_art(shown_to(match, side), match.rules) | {"log": match.log(side, since)}


def past_table(match: Match, view: View) -> dict[str, Any]:
    """An earlier position in the same shape, with nothing to be done in it."""
    idle = {"legal_actions": {}, "actions": [], "ready": [], "can_undo": False, "log": []}
    return with_art(view.describe(), match.rules) | idle | {"dice": match.record.header.dice}


def summary_of(match: Match) -> dict[str, Any]:
    rules, header = match.rules, match.record.header
    seeds = {"seeded": match.record.seed, "open": header.mail}
    return {
        "game": rules.game,
        "title": rules.kit.about.title,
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


def with_art(shown: dict[str, Any], rules: BoundRules) -> dict[str, Any]:
    sides = rules.kit.about.sides
    units = shown["units"] + shown["off_map"]
    for unit, art in zip(units, draw_counters(units, sides), strict=True):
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


@lru_cache(maxsize=16)
def map_of(rules: BoundRules) -> dict[str, Any]:
    sheet = Sheet(rules.kit.map, rules.board, rules.kit.about.legend)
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
