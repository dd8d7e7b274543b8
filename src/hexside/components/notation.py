"""How wargamers write odds, ranges and footnotes, and what spreadsheets make of them."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

MARKS = "*\u2020\u2021\u00a7\u00b6\u203b\u00b9\u00b2\u00b3\u2070\u2074-\u2079\u1d43-\u1d5b"
"""Stars, daggers, and raised digits and letters: the inside of a character class."""

RETYPE = "Format the cell as text, and type it again."

_FOOTNOTE = re.compile(rf"(?<=\S) ?(?:[{MARKS}]{{1,4}}|\^\w{{1,2}}|\[\w{{1,2}}\]|\([a-z]\))$")
_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | {"\u2264": "<=", "\u2265": ">=", "\u2266": "<=", "\u2267": ">=", "\u2236": ":"}
    | {"\u301c": "~", "\u2044": "/"}
)
_MONTHS = (
    "jan ene gen sty j\u00e4n",
    "feb f\u00e9v fev lut",
    "mar m\u00e4r mrz mrt maa",
    "apr avr abr kwi",
    "may mai mag mei maj",
    "jun juin giu cze",
    "jul juil lug lip",
    "aug ao\u00fb ago sie",
    "sep set wrz",
    "oct okt ott out pa\u017a",
    "nov lis",
    "dec dez d\u00e9c dic gru",
)
"""How each begins, in the languages that most spreadsheets speak."""


class Band(NamedTuple):
    """Whole numbers from `low` to `high`, and perhaps all those beyond one of them."""

    low: int
    high: int
    beyond: str = ""
    """`<` or `>`."""


class Date(NamedTuple):
    first: int
    second: int
    """Day and month as shown, which need not be the order in which they were typed."""
    year: int | None
    is_as_typed: bool
    """It is shown in figures, with the year last, and so in the order of the typist's country."""


def unmarked(cell: str) -> str:
    """Without its footnote marks. A mark that stands alone is not one."""
    for _ in range(3):
        cell = _FOOTNOTE.sub("", cell)
    return cell


def plain_signs(cell: str) -> str:
    """With plain digits and dashes for typeset ones, and 3/2 for one and a half."""
    if cell.isascii():
        return cell
    cell = re.sub(r"([0-9]{0,3}) ?([\u00bc-\u00be\u2153-\u215e])", _vulgar, cell)
    # NFKC would make a raised 2 part of the number before it.
    parts = re.split(f"([{MARKS}])", cell)
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return "".join(parts).translate(_SIGNS)


def plain_result(cell: str) -> str:
    """`A4D1` for `A4/D1` or `A4 D1`."""
    parts = re.fullmatch(r"(A\d)?[ /,]{0,3}(D\d)?[ /,]{0,3}(R\d?)?", cell)
    return "".join(parts.groups("")) if parts and cell[:1].isalpha() else cell


def odds_in(cell: str) -> Fraction | None:
    """The ratio in `3:1`, `3-1`, `3 to 1`, `p1,5:1`, `6:1+` or `<1:3`, or in a time made of one."""
    text, _ = _open_ended(cell)
    side = r"([0-9]{1,3}(?:[.,][0-9]{1,2})?|[0-9]{1,2}/[1-9](?= ?:))"
    typed = re.fullmatch(rf"p? ?{side} ?(?::|-|/|to|-to-) ?{side}", text)
    sides = [Fraction(n.replace(",", ".")) for n in typed.groups()] if typed else _time_in(text)
    return sides[0] / sides[1] if sides and all(sides) else None


def odds_text(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}"


def band_in(cell: str) -> Band | None:
    """The numbers in `3`, `1-2`, `11~12`, `+2,3`, `-3 to -1`, `6+` or `<=0`."""
    text, beyond = _open_ended(cell)
    if made := date_in(text):
        is_range = made.first != made.second
        return Band(min(made[:2]), max(made[:2])) if is_range else None
    text = re.sub(r"^([-+]?[0-9]+)[.,]0+$", r"\1", text.replace(" ", "").lstrip("\u00b1"))
    number = r"[-+]?[0-9]{1,3}"
    if ends := re.fullmatch(rf"({number})(?:(?:-|~|to|\.\.\.?)({number}))?", text):
        numbers = [int(ends[1]), int(ends[2] or ends[1])]
        # -4-5 is printed for -4 and -5.
        if numbers[0] < 0 < numbers[1] and re.fullmatch(r"-\d+-\d+", text):
            numbers[1] *= -1 if abs(numbers[1] + numbers[0]) == 1 else 1
    elif re.fullmatch(rf"{number}(?:(?:[,./&]|or){number})+", text):
        written = re.findall(number, text)
        numbers = [int(each) for each in written]
        if numbers[0] < 0:
            numbers = [int(n) if n[0] in "+-" else -int(n) for n in written]
        if sorted(numbers) != list(range(min(numbers), min(numbers) + len(numbers))):
            return None
    else:
        return None
    step = {"<": -1, ">": 1}.get(beyond, 0)
    return Band(min(numbers) + step, max(numbers) + step, beyond[:1])


def band_text(band: Band) -> str:
    low, high = (f"{end:+}" if end else "0" for end in band[:2])
    return low if low == high else f"{low}..{high}"


def beyond_in(cell: str) -> str:
    """`<`, `<=`, `>=` or `>` if the cell is open at one end, however that is written."""
    return _open_ended(cell)[1]


def date_in(cell: str) -> Date | None:
    """The day and month, if this is a date as some spreadsheet shows one."""
    if not 4 < len(cell) < 40 and not cell.endswith("\u65e5"):
        return None
    text = re.sub(r"[ t]+(00?:00(:00(\.0+)?)?z?|12:00(:00)? am)$", "", cell.lower())
    if found := re.fullmatch(r"((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?)", text):
        made = Date(int(found[2]), int(found[3]), int(found[1]), False)
    elif found := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?((?:19|20)\d\d|\d\d)", text):
        made = Date(int(found[1]), int(found[3]), int(found[4]), True)
    elif found := re.fullmatch(r"(?:(\d{4})\u5e74)?(\d\d?)\u6708(\d\d?)\u65e5", text):
        made = Date(int(found[2]), int(found[3]), int(found[1]) if found[1] else None, False)
    else:
        word, gap = r"(?P<month>[^\W\d_]{3,9})", r"[-./ ,]{1,3}"
        day, year = r"(?P<day>\d\d?)", rf"(?:{gap}(?P<year>\d\d|\d{{4}}))?\.?"
        found = re.fullmatch(day + gap + word + year, text)
        found = found or re.fullmatch(word + gap + day + year, text)
        begins = found["month"].startswith if found else None
        months = [n for n, m in enumerate(_MONTHS, 1) if begins and begins(tuple(m.split()))]
        if not found or not months:
            return None
        made = Date(months[0], int(found["day"]), int(found["year"] or 0) or None, False)
    return made if 1 <= min(made[:2]) <= 12 and max(made[:2]) <= 31 else None


def _vulgar(found: re.Match[str]) -> str:
    part = Fraction(unicodedata.numeric(found[2])).limit_denominator(8)
    return str(int(found[1] or 0) + part)


def _open_ended(cell: str) -> tuple[str, str]:
    text = plain_signs(unmarked(cell.strip())).lower().removeprefix("'")
    text = " ".join(text.split())[:60]
    text = text[1:-1] if text[:1] + text[-1:] == "()" else text
    forms = {
        "<=": r"(?:<=|=<|~|up to) ?(.+)|(.+?) ?(?:-|\(-\)|(?:or|and|&) (?:less|lower|worse|under))",
        ">=": r"(?:>=|=>) ?(.+)|(.+?) ?(?:[+~]|\(\+\)|(?:or|and|&) (?:more|higher|better|over|up))",
        "<": r"(?:<|less than|under|below) ?(.+)",
        ">": r"(?:>|more than|over|above) ?(.+)",
    }
    text = text.replace("greater", "more").replace("or above", "or more")
    text = text.replace("or below", "or less")
    for beyond, form in forms.items():
        if found := re.fullmatch(form, text):
            return found[found.lastindex or 0], beyond
    return text, ""


def _time_in(text: str) -> list[Fraction]:
    """The two numbers that were typed: hours and minutes, or minutes and seconds for 1:1.5."""
    if re.fullmatch(r"0[.,][0-9]{6,20}", text):
        # A time, shown as the part of a day that it is.
        minutes = float(text.replace(",", ".")) * 24 * 60
        whole = round(minutes)
        is_odds = abs(minutes - whole) < 0.002 and whole % 60 < 10
        return [Fraction(n) for n in divmod(whole, 60)] if is_odds else []
    found = re.fullmatch(
        r"(?:(?:1899-12-3[01]|1900-01-0[01]|1970-01-01)[ t])?"
        r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:[.,][0-9]{1,6})?))? ?(?:([ap])\.? ?m\.?)?",
        text,
    )
    if not found:
        return []
    hours = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    parts = [Fraction(hours), Fraction(found[2]), Fraction((found[3] or "0").replace(",", "."))]
    return parts[1:] if not hours else [] if parts[2] else parts[:2]
