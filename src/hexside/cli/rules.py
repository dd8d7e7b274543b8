"""hexside rules"""

import re
from typing import Annotated, Any

import typer

from hexside.cli.options import Components, GameId, Json, Off, Readings, Warn, chosen_readings
from hexside.cli.output import complain, say, say_json, say_wrapped
from hexside.core.errors import did_you_mean, quoted
from hexside.match.book import describe_rules
from hexside.match.cases import cases_by_clause
from hexside.match.game import load_game


def rules(
    game_id: GameId,
    words: Annotated[list[str] | None, typer.Argument(help="Words or a clause to find.")] = None,
    off: Off = None,
    reading: Readings = None,
    warn: Warn = None,
    components: Components = None,
    as_json: Json = False,
) -> None:
    """Print the rulebook, or the rules that hold all of some words."""
    game = load_game(game_id, components)
    book = game.rulebook
    options = book.choose(off or (), chosen_readings(reading), warn or ())
    found = describe_rules(book, book.search(words or ()), options, cases_by_clause(game))
    if not found:
        query = " ".join(words or ())
        vocabulary = re.findall(r"[a-z]{4,}", " ".join(r.text for r in book.rules.values()).lower())
        near = did_you_mean(query, book.rules if re.search(r"[-\d]", query) else vocabulary)
        complain(f"No rule holds {quoted(query)}. {near}".rstrip())
    if as_json:
        say_json(found)
        return
    if not words:
        say_wrapped(f"{game.title}. {game.kit.about.notice} {game.kit.about.credits}")
    chapter = ""
    for rule in found:
        if rule["chapter"] != chapter:
            chapter = rule["chapter"]
            say(f"\n== {chapter} ==")
        _print(rule)


def _print(rule: dict[str, Any]) -> None:
    state = "" if rule["on"] else ", switched off"
    state += ", set to warn" if rule["warns"] else ""
    state += ", in your words" if rule["reworded"] else ""
    heading = f"{rule['number']} {rule['title']}".lstrip()
    say(f"\n{rule['id']}  {heading} ({rule['source']}{state})")
    say_wrapped(rule["text"], 2)
    if rule["settled"]:
        say_wrapped(f"As we read it: {rule['settled']}", 2)
    if rule["off"]:
        say_wrapped(f"With --off: {rule['off']}", 2)
    if rule["waivable"]:
        say_wrapped(f"With --warn: {rule['waived'] or 'An action may break it.'}", 2)
    for reading in rule["readings"]:
        for value, meaning in reading["choices"].items():
            mark = " (in force)" if value == reading["chosen"] else ""
            say_wrapped(f"--reading {reading['name']}={value}{mark}: {meaning}", 2)
        say_wrapped(f"Why {reading['default']} is the default: {reading['reason']}", 2)
