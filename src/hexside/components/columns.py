"""The columns of a list, such as of counters: their other names, and their cells made plain."""

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction

from hexside.components.files import keyword
from hexside.components.lines import spelling
from hexside.components.notation import RETYPE, band_in, date_in, plain_signs, unmarked
from hexside.components.problems import warn
from hexside.components.shapes import TRUTHS
from hexside.core.errors import InputError, quoted

REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
"""Columns with these headings are for people, and are not read."""

WORDS = ("name", "label", "place", "adjective", "front", "back", "group", "title", "text", "rule")
"""Columns of free text, which is kept as it is."""
HEXES = ("hex", "from", "to")
COSTS = ("foot", "motor", "tracked", "wheeled")

_SYNONYMS = {
    "id": "unit_id counter_id",
    "hex": "hex_number hex_no hex_id hex_label hex_#",
    "from": "from_hex",
    "to": "to_hex",
    "terrain": "terrain_type",
    "features": "feature",
    "name": "unit_name",
    "type": "unit_type",
    "attack": "att atk attack_factor attack_strength",
    "defense": "def defense_factor defense_strength",
    "movement": "move mov mv ma movement_allowance movement_points movement_factor",
    "range": "rng",
    "steps": "step",
    "factors": "values combat_factors counter_values stats",
}
_OTHER_NAMES = {
    "id": "unit counter",
    "movement": "mp",
    "armour": "armor",
    "foot": "infantry leg non_motorized non_motorised",
    "motor": "motorized motorised mechanized mechanised mech",
    "class": "weapon weapon_class",
    "count": "quantity qty number",
    "hq": "headquarters",
    "row": "terrain",
}
"""Safe only where the game is known to have the first heading, and not the others."""
_INITIALS = {"a": "attack", "d": "defense", "m": "movement", "r": "range"}
_INITIALS |= {"at": "anti_tank", "ap": "anti_personnel"}
_FACTORS = (*_INITIALS.values(), "armour", "dice", "hunting")
_BACKS = ("reduced", "back", "reverse")
_CLOSED = ("closed", "p", "prohibited", "impassable", "not allowed", "no entry")


def heading_name(cell: str, known: Collection[str] = ()) -> str:
    """`Defence*` as `defense`. `known` are the headings that the game has, if they can be told."""
    name = re.sub(r"[\s_/-]+", "_", plain_signs(unmarked(cell)).lower()).strip("_:.")
    name = name.replace("defence", "defense")
    if name in known:
        return name
    for usual, others in _SYNONYMS.items():
        if name in others.split():
            return usual
    side, _, rest = name.partition("_")
    alike = [f"{back}_{heading_name(rest)}" for back in _BACKS if side in _BACKS and rest]
    alike += [usual for usual, others in _OTHER_NAMES.items() if name in others.split()]
    alike += [usual for usual in known if usual.replace("_", "") == name.replace("_", "")]
    return next((usual for usual in alike if usual in known), name)


def tidy(cell: str) -> str:
    """A number without the trappings that a spreadsheet or a footnote gave it."""
    if cell.isascii() and cell.isalnum():
        return cell
    text = plain_signs(unmarked(cell))
    if not re.fullmatch(r"[-+]?[0-9]+([./][0-9]+|,[0-9]{1,2})?|0,[0-9]+", text):
        return cell
    return re.sub(r"\.0+$", "", text.replace(",", "."))


def cleaner(name: str, key: str, model: Sequence[str] | None) -> Callable[[str], str]:
    """What makes a column's cells plain. `model` is that column in the game's own table."""
    if name in WORDS:
        return _words
    if name in HEXES:
        return _hex
    if key == "terrain" and name != key and (model is None or name in COSTS):
        return _cost if model is None else _known_cost
    seen = set(model or ()) - {""}
    if not seen:
        return _undated
    if seen <= {"true", "false"}:
        return lambda cell: str(TRUTHS.get(cell.lower(), cell)).lower()
    if all(re.fullmatch(r"[-+][0-9]+|0|none", each) for each in seen) and seen - {"0"}:
        return _signed
    if all(each.isdigit() for each in seen) and name != "formation":
        return _factor
    spelt = {spelling(each): each for each in sorted(seen)}
    if any(re.fullmatch(r"\d-\d", each) for each in seen):
        return lambda cell: _digits(cell) or keyword(cell)

    def named(cell: str) -> str:
        cell = _undated(plain_signs(unmarked(cell)))
        # A name of the owner's own stays as it is, since their other files repeat it.
        return cell if cell in seen else spelt.get(spelling(cell), cell)

    return named


class Factors:
    """A column with several of a counter's values in each cell, such as 4-3-6."""

    def __init__(self, prefix: str, parts: Sequence[str], known: Collection[str]) -> None:
        self._prefix, self._parts, self._known = prefix, tuple(parts), known

    @classmethod
    def under(cls, name: str, cells: Sequence[str], known: Collection[str]) -> "Factors | None":
        side, _, rest = name.partition("_")
        prefix = ""
        if side in _BACKS:
            prefix = next((f"{b}_" for b in _BACKS if f"{b}_attack" in known), "reduced_")
            name = rest.removeprefix("side").strip("_")
        words = re.findall(r"anti_[a-z]+|[a-z]+", name)
        parts = [_INITIALS.get(word) or heading_name(word, _FACTORS) for word in words]
        if len(parts) > 1 and set(parts) <= set(_FACTORS):
            return cls(prefix, parts, known)
        joined = any(len(_parts(cell)) > 1 or date_in(cell) for cell in cells)
        usual = name in ("", "strength", "combat", "front", "full", "rating", "adm")
        return cls(prefix, (), known) if heading_name(name) == "factors" or usual & joined else None

    def split(self, cell: str, given: Collection[str]) -> dict[str, str]:
        """`given` are the values that the row has in columns of their own."""
        values = _parts(_factors_typed(plain_signs(unmarked(cell))))
        if not values:
            raise InputError(f"{quoted(cell)} is not a counter's values. Write them as 4-3-6.")
        stated, names = {}, self._parts or self._usual(len(values), given)
        if "class" in self._known and (gun := re.fullmatch(r"(\d+)([A-Z])", values[0])):
            values[0], stated["class"] = gun.groups()
        if len(names) != len(values):
            raise InputError(
                f"{quoted(cell)} has {len(values)} values, and it is not clear which they are. "
                "Name them in the heading, as in attack-defense-movement, and give each counter "
                "that many."
            )
        for name, value in zip(names, values, strict=True):
            for each in ("attack", "defense") if name == "strength" else (name,):
                stated[self._prefix + each] = value
        return stated

    def _usual(self, count: int, given: Collection[str]) -> tuple[str, ...]:
        """As this game's counters print them."""
        if "anti_tank" in self._known:
            printed = ("anti_tank", "anti_personnel", "range", "movement")
            return printed if count == 4 else tuple(n for n in printed if n not in given)
        if count == 2:
            return ("strength", "movement")
        if count == 4 and "class" in self._known:
            return ("attack", "range", "defense", "movement")
        if count == 4 and "back_range" in self._known:
            return ("attack", "defense", "movement", "range")
        return ("attack", "defense", "movement") if count == 3 else ()


def _parts(cell: str) -> list[str]:
    values = re.split(r" ?[-/] ?| ", plain_signs(unmarked(cell)).upper())
    return values if all(re.fullmatch(r"[0-9]{1,3}[A-Z]?", value) for value in values) else []


def _factors_typed(cell: str) -> str:
    """4-3-6 again, if a spreadsheet made a date of it and the order is certain."""
    made = date_in(cell)
    if not made or re.fullmatch(r"\d\d?([-/])\d\d?\1[1-9]\d", cell):
        return cell
    first, second, year = made.first, made.second, made.year and made.year % 100
    # Two values are given the present year.
    if year is not None and year < 15 and (made.is_as_typed or first == second == year):
        return f"{first}-{second}-{year}"
    if year is None and first == second:
        return f"{first}-{second}"
    rest = f"-{year}" if year is not None and year < 15 else ""
    raise InputError(
        f"a spreadsheet made the date {quoted(cell)} of values such as {first}-{second}{rest}, "
        f"and their order is lost. {RETYPE}"
    )


def _words(cell: str) -> str:
    if cell[:1].isdigit() and re.fullmatch(r"[-/.\d]{8,10}|\d\d?-\w{3}", cell) and date_in(cell):
        warn(f"{quoted(cell)} looks like a date that a spreadsheet made", RETYPE)
    return re.sub(r"\s*\n\s*", " ", cell)


def _undated(cell: str) -> str:
    if len(cell) > 7 and re.search(r"(19|20)\d\d", cell) and date_in(cell):
        raise InputError(f"a spreadsheet made the date {quoted(cell)} of what was typed. {RETYPE}")
    return tidy(cell)


def _hex(cell: str) -> str:
    """Labels such as 12.00 exist, so only the one zero that a spreadsheet adds is dropped."""
    if cell.isdigit() and cell.isascii():
        return cell
    text = plain_signs(unmarked(cell)).removeprefix("'")
    text = re.sub(r"^([0-9]),([0-9]{3})(\.0+)?$", r"\1\2", text)
    text = re.sub(r"^([0-9]{3,})[.,]0+$|^([0-9]+)[.,]0$", r"\1\2", text)
    return text if "." in text[-3:] else _undated(text)


def _factor(cell: str) -> str:
    """A dash is how a printed list leaves a value out."""
    return "" if plain_signs(cell) == "-" else _undated(cell).removeprefix("+")


def _signed(cell: str) -> str:
    text = _undated(cell).lower()
    return f"+{text}" if text.isdigit() and text != "0" else text


def _digits(cell: str) -> str:
    """A range that falls is not turned round: `8-0` may mean 8, 9 and 0."""
    band, typed = band_in(cell), [int(each) for each in re.findall("[0-9]+", cell)]
    if band is None or band.beyond:
        return ""
    if len(typed) == 2 and typed[0] > typed[1] and re.search("[^0-9.]", cell) and not date_in(cell):
        return ""
    return str(band.low) if band.low == band.high else f"{band.low}-{band.high}"


def _cost(cell: str) -> str:
    """A fraction that a spreadsheet made a date of, or wrote out as 0.333."""
    if made := date_in(cell):
        low, high = sorted(made[:2])
        if low != 1 or high not in (2, 3, 4, 6):
            raise InputError(
                f"a spreadsheet made the date {quoted(cell)} of {low}/{high} or {high}/{low}. "
                + RETYPE
            )
        return f"1/{high}"
    text = tidy(cell)
    if mixed := re.fullmatch(r"([0-9]{1,2}) ([1-9])/([1-9])", text):
        return str(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    if re.fullmatch(r"[0-9]{1,2}\.(33+|6+[67]|16+[67])", text):
        return str(Fraction(text).limit_denominator(6))
    return text


def _known_cost(cell: str) -> str:
    text = _cost(cell).removeprefix("+")
    if re.fullmatch(r"[0-9]{1,2}/[24]|[0-9]{1,2}\.[0-9]{1,3}", text):
        return f"{float(Fraction(text)):g}"
    return "closed" if unmarked(text).lower() in _CLOSED else text
