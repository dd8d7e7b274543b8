"""hexside show"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from hexside.cli.options import Json, RecordPath
from hexside.cli.output import complain, say, say_json, say_table, say_wrapped
from hexside.components.kit import Kit
from hexside.core.errors import InputError
from hexside.drawing.gallery import Gallery
from hexside.drawing.position import draw_position
from hexside.match.opening import open_match
from hexside.match.recordfile import holds_a_record, write_whole


def show(
    record: RecordPath,
    side: Annotated[str | None, typer.Option(help="Show what this side sees.")] = None,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw the map.")] = None,
    log: Annotated[bool, typer.Option("--log", help="Also give every ruling so far.")] = False,
    components: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that has the art for --svg.")
    ] = None,
    drawn: Annotated[bool, typer.Option("--drawn", help="Leave an owner's art out.")] = False,
    as_json: Json = False,
) -> None:
    """Print the position and the legal actions."""
    match = open_match(record)
    shown = match.show(side)
    if log:
        shown["log"] = match.log(side)
    if svg is not None:
        if holds_a_record(svg):
            raise InputError(f"{svg}: this is a game's record. Choose another name for the map.")
        gallery = None if drawn else _gallery(match.rules.kit, record, components)
        write_whole(svg, draw_position(match.rules, match.view(side), gallery).encode())
    if as_json:
        say_json(shown)
        return
    if side is None and match.rules.secret_orders:
        shown["legal_actions"] = {due: ["see --side " + due] for due in match.to_act}
    citations = match.rules.rulebook.citations
    for line in shown.get("log", ()):
        for note in (*line["notes"], *line["events"]):
            _print_note(note, citations)
    say(f"{shown['game']}, {shown['scenario']}: turn {shown['turn']} of {shown['turns']}")
    say(f"The dice are {shown['dice']}.\n")
    say_table(("unit", "side", "hex", "name", "factors", "state"), map(_row, shown["units"]))
    for panel in shown["panels"]:
        if panel["place"] != "charts":
            say(f"\n{panel['title']}")
            for item in panel["items"]:
                say(f"  {item['label']}: {item.get('value', '')}".rstrip(": "))
            for track in panel["tracks"]:
                say(f"  {track['label']}: box {track['at'] + 1}, {track['boxes'][track['at']]}")
            for ledger in panel["ledgers"]:
                _print_ledger(ledger)
    say()
    _print_decision(shown, citations)


def _gallery(kit: Kit, record: Path, components: Path | None) -> Gallery | None:
    """A record has no path in it, so its folder is sought by name in the likely places."""
    if components is not None and not os.path.isdir(components):  # noqa: PTH112
        raise InputError(f"{components}: there is no such folder.")
    if not kit.art.images:
        return None
    data = platformdirs.user_data_path("hexside", appauthor=False)
    gallery, near, name = Gallery(data), [record.parent, Path()], Path(kit.origin).name
    named = [place / name for place in (*near, data / "folders") if name != ".."]
    for folder in (*filter(None, [components]), *named, *near):
        gallery.offer(folder, kit.art)
    if absent := sum(not gallery.find(image.sha256) for image in kit.art.images.values()):
        complain(
            f"{absent} of the game's {len(kit.art.images)} pictures were not found, so our drawing "
            "stands in for them. Give their folder with --components."
        )
    return gallery


def _row(unit: dict[str, Any]) -> list[str]:
    states = ["Reduced"] * unit["reduced"] + [badge["text"] for badge in unit["badges"]]
    factors = "-".join(factor["text"] for factor in unit["factors"])
    return [unit["id"], unit["side"], unit["hex"], unit["name"], factors, "; ".join(states)]


def _print_ledger(ledger: dict[str, Any]) -> None:
    say(f"\n{ledger['title']}" + ("" if ledger["rows"] else ": none"))
    if ledger["rows"]:
        # The page shows a row's side as a colour.
        sided = any(row["side"] for row in ledger["rows"])
        rows = ([row["side"]] * sided + list(row["cells"]) for row in ledger["rows"])
        say_table(["side"] * sided + list(ledger["headings"]), rows)


def _print_note(note: dict[str, Any], citations: Mapping[str, str]) -> None:
    def cited(part: dict[str, Any]) -> str:
        return ", ".join(citations.get(clause, clause) for clause in part["cites"])

    say(f"{note['text']} [{cited(note)}]")
    for item in note["items"]:
        cites = f" [{cited(item)}]" if item["cites"] else ""
        say(f"  {item['label']}: {item['value']}".rstrip(": ") + cites)


def _print_decision(shown: dict[str, Any], citations: Mapping[str, str]) -> None:
    if result := shown["result"]:
        points = ", ".join(f"{side} {n}" for side, n in result["points"].items())
        verdict = result.get("verdict") or f"Winner: {result['winner'] or 'nobody'}"
        say(f"The game is over. {verdict.rstrip('.')} ({points}).")
        return
    say_wrapped(f"{shown['prompt']['title']}. {shown['prompt']['text']}")
    for due in shown["prompt"]["reminders"]:
        words = ". ".join(filter(None, (due["title"], due["text"])))
        say_wrapped(f"Remember: {words} [{citations.get(due['rule'], due['rule'])}]")
    if shown["preview"]:
        _print_note(shown["preview"], citations)
    say(f"To act: {', '.join(shown['to_act'])}")
    for side, actions in shown["legal_actions"].items():
        if actions:
            say_wrapped(f"{side}: {', '.join(actions)}", 2)
