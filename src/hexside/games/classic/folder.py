"""Reading a designer's folder into a kit. It is all data, and none of it is run."""

import re
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import to_builtins
from msgspec.structs import replace

from hexside.components.art import Art, read_art
from hexside.components.columns import heading_name
from hexside.components.files import proper_toml, read_text, read_toml, reading
from hexside.components.folder import GAME_FILE, file_in, inside, scenario_files
from hexside.components.hex_names import known_hex
from hexside.components.kit import About, Kit, Reinforcement, Scenario, Side, read_scenarios
from hexside.components.maps import Feature, Map, read_map
from hexside.components.problems import AlreadyNotedError, note, noting, warn
from hexside.components.tables import Table, find_table, read_table
from hexside.core.errors import InputError, did_you_mean, quoted
from hexside.core.state import CHANCE
from hexside.games.classic import counters
from hexside.games.classic.changes import checked_changes
from hexside.games.classic.checks import Checker, warn_of_late_turns
from hexside.games.classic.citations import TOPICS
from hexside.games.classic.design import Army, GameFile
from hexside.games.classic.legend import USUAL
from hexside.games.classic.places import check_place
from hexside.games.classic.spelling import fit_the_rest, in_full, key_of
from hexside.games.classic.terrain_file import legend_of, tidied_terrain
from hexside.hexes.grid import Grid

TABLES = {"combat": "die", "terrain": "terrain", "units": "id"}

NOTICE = (
    "The rules, map, counters and tables of this game are those in its folder, and are its "
    "designer's. Hexside applies them as they are set there, and has not compared them with any "
    "printed game."
)
_COLOURS = ("#7fa3cf", "#cf6f5a")
_NO_TABLE = Table("", (), (), ())


def read_design(folder: Path) -> GameFile:
    path = file_in(folder, GAME_FILE) or folder / GAME_FILE
    read_toml(path, dict[str, Any])  # It words any slip of syntax.
    document = tomllib.loads(proper_toml(read_text(path)), parse_float=_as_typed)
    with reading(path):
        design = fit_the_rest(in_full(document), GameFile)[0]
        with reading("sides"):
            return replace(design, sides=_sides(design.sides))


def read_about(folder: Path) -> About:
    design = read_design(folder)
    return _about(folder, design, legend_of(folder, design, _table(folder, design, "terrain"))[0])


def table_keys(folder: Path) -> dict[str, str]:
    return _keys(read_design(folder))


def read_folder(folder: Path) -> Kit:
    design = read_design(folder)
    tables = {name: _table(folder, design, name) for name in _keys(design)}
    legend, kinds = legend_of(folder, design, tables["terrain"])
    if not tables["terrain"].file:
        legend = legend | USUAL | legend  # So that what names a terrain is not faulty too.
    for key, fault in counters.column_faults(tables["units"], design.columns):
        if tables["units"].file:
            with noting(folder / GAME_FILE), reading(f"columns: {key[:60]}"):
                raise InputError(fault)
    listed, tables["units"] = tables["units"], _NO_TABLE
    with noting():
        tables["units"] = (
            counters.tidied(listed, design.columns, design.sides) if listed.file else listed
        )
    tables["terrain"] = tidied_terrain(tables["terrain"], kinds, tables["units"])
    sheet, art = Map(Grid(1, 1)), Art()
    with noting():
        sheet = _map(folder, legend)
    with noting():
        art = read_art(folder, sheet.picture.file if sheet.picture else "")
    numbers = {topic: to_builtins(getattr(design, topic)) for topic in TOPICS}
    kit = Kit(
        _about(folder, design, legend), numbers, sheet, tables, {}, art, folder.resolve().name
    )
    checker = Checker(kit)
    with reading(folder / GAME_FILE):
        checker.check(design, design, TOPICS)
        numbers |= checked_changes(kit, design, checker)
    scenarios = _scenarios(folder, design, tables["units"], checker)
    if not sheet.terrain or not all(table.file for table in tables.values()):
        raise AlreadyNotedError
    if scenarios:
        with reading(folder / GAME_FILE):
            _review_length(design, list(scenarios.values()))
    return replace(kit, numbers=numbers, scenarios=scenarios)


def _review_length(design: GameFile, cards: list[Scenario]) -> None:
    lengths = [card.turns for card in cards]
    if design.sequence.turns not in (GameFile().sequence.turns, *lengths):
        warn(
            "sequence: turns: it has no effect, since each scenario has its own length",
            f"Change `turns` in scenarios/{Path(cards[0].file).name}.",
        )
    changes = (change.settings for change in (*design.errata, *design.house_rules))
    if all("sequence" not in layer for layer in (*changes, *(c.conditions for c in cards))):
        warn_of_late_turns(design, max(lengths))


def _as_typed(number: str) -> float | str:
    """Rule 5.10 is not rule 5.1. Where a number is wanted, its text does as well."""
    return number if re.fullmatch(r"\d+\.\d+0", number) else float(number)


def _sides(stated: dict[str, Army]) -> dict[str, Army]:
    if len(stated) != 2:
        note(
            f"a game has two sides, and this names {len(stated)}",
            'Name them in order of play, as in sides = ["French", "Allied"].',
        )
        stated = dict([*stated.items(), ("first", Army()), ("second", Army())][:2])
    for key in stated:
        if key == CHANCE or not re.fullmatch(r"[^\W\d_][\w-]{0,29}", key):
            note(f"{quoted(key)} cannot be the id of a side", "Use a word such as blue or north.")
    return {
        key: replace(
            army, name=army.name or key.replace("-", " ").title(), colour=army.colour or usual
        )
        for (key, army), usual in zip(stated.items(), _COLOURS, strict=True)
    }


def _about(folder: Path, design: GameFile, legend: dict[str, Feature]) -> About:
    title = design.title or folder.resolve().name or "A game"
    plain = re.sub("['\u2019\u0300-\u036f]", "", normalize("NFKD", title.casefold()))
    words = re.findall(r"[a-z0-9]+", plain) or ["game"]
    initials = "".join(word[0] for word in words)[:6] if words[1:] else words[0][:3]
    return About(
        id=design.id or "-".join(words)[:60],
        title=title,
        subject=design.subject,
        prefix=design.prefix or initials.upper(),
        credits=design.credits,
        sides={key: Side(army.name, army.colour) for key, army in design.sides.items()},
        legend=legend,
        ruleset="classic",
        notice=NOTICE,
    )


def _keys(design: GameFile) -> dict[str, str]:
    others = (key_of(name) for name in design.combat.other_tables)
    return TABLES | {name: "die" for name in others if name not in TABLES}


def _file(folder: Path, design: GameFile, name: str) -> Path | None:
    stated = {key_of(key): file for key, file in design.files.items()}.get(name, name)
    stem = re.sub(r"(?i)\.(csv|tsv|xlsx|ods)$", "", stated)
    path = find_table(folder, stem.lower())
    return path and inside(folder, path)


def _table(folder: Path, design: GameFile, name: str) -> Table:
    with noting():
        path, key = _file(folder, design, name), _keys(design)[name]
        if path:
            own = {heading_name(ours): theirs for ours, theirs in design.columns.items()}
            table = read_table(path, heading_name(own.get("id", key)) if name == "units" else key)
            if name == "terrain" and not table.rows:
                raise InputError(
                    f"{table.file}, row {table.header_line}: it lists no terrain. Add a row "
                    "for clear."
                )
            return table
        with reading(folder / GAME_FILE), reading("files"):
            stated = design.files.get(name, f"{name}.csv")
            near = did_you_mean(stated, (each.name for each in folder.iterdir()))
            raise InputError(
                f"the folder has no file {quoted(stated)}. "
                f"{near if near.startswith('Did') else 'Add it.'} "
                f'A file of another name is given under [files], as in {name} = "NAME.csv".'
            )
    return _NO_TABLE


def _map(folder: Path, legend: dict[str, Feature]) -> Map:
    layout = file_in(folder, "map.toml")
    if layout is None:
        raise InputError(
            f"{folder / 'map.toml'}: there is no such file. Add it, with [grid] and its `columns` "
            "and `rows`."
        )
    hexes, hexsides = (find_table(folder, name) for name in ("hexes", "hexsides"))
    sheet = read_map(
        layout,
        hexes and inside(folder, hexes),
        hexsides and inside(folder, hexsides),
        legend,
    )
    ground, cells = next(iter(legend)), sheet.grid.columns * sheet.grid.rows
    is_sparse = len(sheet.terrain) * 2 < cells
    if hexes and is_sparse and all(ground not in kinds for kinds in sheet.terrain.values()):
        warn(
            f"{hexes}: it lists {len(sheet.terrain)} of {cells} hexes, and the rest are off "
            "the map",
            f"Add a row for each hex that is {ground}.",
        )
    return sheet


def _scenarios(
    folder: Path, design: GameFile, units: Table, checker: Checker
) -> dict[str, Scenario]:
    """One that places no units takes their places from the counters' own columns."""
    paths = scenario_files(folder)
    cards: dict[str, Scenario] = {}
    for path in paths:
        with noting():
            cards.update(read_scenarios(inside(folder, path)))
    if not paths:
        cards["main"] = Scenario("The battle", design.sequence.turns, file=units.file)
    setup, arrivals = _placings(units, checker)
    return {
        name: card
        if card.setup or card.reinforcements
        else replace(card, setup=setup, reinforcements=arrivals)
        for name, card in cards.items()
    }


def _placings(units: Table, checker: Checker) -> tuple[dict[str, str], tuple[Reinforcement, ...]]:
    setup, arrivals = {}, []
    for number, (key, row) in enumerate(counters.rows_of(units).items()):
        turn, entry = (
            int(row.get("arrives", 0)),
            str(row.get("entry") or row.get("hex", "")).split(),
        )
        with noting(units.place(number)):
            if turn > 1 or (turn and "entry" in row):
                if not entry:
                    raise InputError("it arrives, but nowhere. Give its `entry`.")
                for word in entry:
                    check_place(checker.board, word)
                arrivals.append(Reinforcement(turn, (key,), tuple(entry)))
            elif "hex" in row and checker.board.hexes:
                setup[key] = known_hex(row["hex"], checker.board.index)
    return setup, tuple(arrivals)
