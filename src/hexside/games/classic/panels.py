"""The turn track, and the panels beside the map."""

from collections.abc import Iterator

from hexside.core.display import Chart, Panel, Track
from hexside.core.ruling import Item, counted, listed
from hexside.games.classic.phases import is_called, title_of
from hexside.games.classic.position import Play
from hexside.games.classic.sequence import name_of_turn
from hexside.games.classic.settings import Phase
from hexside.games.classic.steps import words_of
from hexside.games.classic.terrain import Kind, Price
from hexside.games.classic.victory import score
from hexside.mechanics.movement import points


def turn_track(play: Play) -> Track:
    names, now = play.setting.side_names, play.tracks.phase
    shown = [
        at for at, phase in enumerate(play.charts.phases) if at == now or _matters(play, phase)
    ]
    phases = (play.charts.phases[at] for at in shown)
    boxes = tuple(f"{names[phase.side]} {phase.name or phase.kind}" for phase in phases)
    label = name_of_turn(play) or "Sequence of play"
    return Track(label, boxes, shown.index(now), play.law.cite("sequence.phases"))


def _matters(play: Play, phase: Phase) -> bool:
    settings, side = play.settings, phase.side
    if phase.turns and play.turn not in phase.turns:
        return False
    return {
        "reinforcements": any(
            u.side == side and 0 < u.arrives <= play.turn for u in play.units.values()
        ),
        "replacements": any(settings.replacements.points.get(side, ())),
        "supply": bool(settings.supply.attrition),
    }.get(phase.kind, True)


def panels(play: Play) -> list[Panel]:
    law, victory = play.law, []
    for side in play.setting.sides:
        tally = score(play, side)
        total = Item(
            f"{play.setting.side_names[side]} total", str(tally.total), law.cite("victory.margin")
        )
        victory += [total, *tally.items]
    found = [
        Panel("Turn", tuple(_turn(play))),
        Panel("Special rules this turn", tuple(_reminders(play))),
        Panel("Victory points, if the game ended now", tuple(victory)),
        Panel("Outright victory", tuple(_goals(play))),
    ]
    outcomes = play.charts.outcomes
    for name, table in play.charts.tables.items():
        chart = table.chart()
        codes = sorted({code for row in chart.rows[1:] for code in row[1:]})
        key = (
            Item(c, outcomes.meaning(c).capitalize(), law.cite(*outcomes.paths(c))) for c in codes
        )
        title = "Combat table" if name == "combat" else f"Combat table: {name}"
        found.append(Panel(title, tuple(key), chart=chart, place="charts"))
    found.append(Panel("Terrain effects", chart=terrain_chart(play), place="charts"))
    return [panel for panel in found if panel.items or panel.chart]


def _turn(play: Play) -> Iterator[Item]:
    settings, tracks, cite, names = (
        play.settings,
        play.tracks,
        play.law.cite,
        play.setting.side_names,
    )
    if name := name_of_turn(play):
        yield Item("Time", name)
    if nights := [turn for turn in settings.night.turns if turn >= play.turn]:
        yield Item(
            "Night", "Now" if play.is_night else f"On turn {min(nights)}", cite("night.turns")
        )
    if settings.weather.by_turn or tracks.weather != "clear":
        yield Item(
            "Weather", tracks.weather.replace("-", " ").capitalize(), cite("weather.by_turn")
        )
    for side in play.setting.sides:
        if side in settings.air.points or side in tracks.air:
            yield Item(
                f"{names[side]} air points", str(tracks.air.get(side, 0)), cite("air.points")
            )
        if side in settings.replacements.points or side in tracks.replacements:
            left = str(tracks.replacements.get(side, 0))
            yield Item(f"{names[side]} replacement points", left, cite("replacements.points"))
    for group, limit in settings.demoralisation.at.items():
        state = (
            "Demoralised"
            if group in tracks.demoralised
            else f"{tracks.morale_losses.get(group, 0)} of {limit}"
        )
        yield Item(f"{names.get(group, group.title())} losses", state, cite("demoralisation.at"))


def _goals(play: Play) -> Iterator[Item]:
    """How near each goal is. One with several parts needs them all."""
    tracks, rule = play.tracks, play.settings.victory
    for at, (goal, hexes) in enumerate(play.charts.goals):
        side = goal.side
        held = sum(tracks.control.get(where) == side for where in hexes)
        parts = {
            "hexes held": (held, goal.hold_any or len(hexes) if goal.hold else 0),
            f"enemy {rule.losses_count} lost": (
                tracks.lost.get(play.enemy_of(side), 0),
                goal.losses,
            ),
            f"{rule.exits_count} off the map": (tracks.exited.get(side, 0), goal.exited),
            "points": (score(play, side).total, goal.points),
        }
        asked = {what: f"{has} of {needs}" for what, (has, needs) in parts.items() if needs}
        when = {"end-of-turn": ", as a turn ends", "end-of-game": ", as the game ends"}
        yield Item(
            f"{play.setting.side_names[side]}: {listed(list(asked))}{when.get(goal.when, '')}",
            ", ".join(asked.values()),
            play.law.cite(f"victory.goals.{at}"),
        )


def _reminders(play: Play) -> Iterator[Item]:
    for at, reminder in enumerate(play.settings.reminders):
        if not reminder.turns or play.turn in reminder.turns:
            phase = next(
                (p for p in play.charts.phases if reminder.phase and is_called(p, reminder.phase)),
                None,
            )
            when = [
                play.setting.side_names.get(reminder.side, ""),
                title_of(phase).lower() if phase else "",
            ]
            heading = " ".join(filter(None, when))
            yield Item(
                f"{heading}: " * bool(heading) + words_of(reminder),
                "",
                play.law.cite(f"reminders.{at}"),
            )


def terrain_chart(play: Play) -> Chart:
    terrain = play.charts.terrain
    mobilities = sorted(terrain.mobilities | {""})
    header = ("Terrain", *(name.capitalize() or "Movement" for name in mobilities), "Effects")
    rows = (
        (
            kind.name,
            *(price_text(kind, name) for name in mobilities),
            "; ".join(effects_of(kind)).capitalize(),
        )
        for kind in terrain.kinds.values()
    )
    return Chart((header, *rows))


def price_text(kind: Kind, mobility: str) -> str:
    price: Price | None = kind.price(mobility)
    if price is None:
        return "-"
    if price.cost is None or price.whole:
        return "all" if price.whole else "closed"
    return "+" * (price.added or (kind.on_hexside and not kind.road)) + points(price.cost)


def effects_of(kind: Kind) -> list[str]:
    side = "left" if kind.shift < 0 else "right"
    effects = [
        kind.stop and "units must stop",
        kind.defense != 1 and f"defence x{kind.defense}",
        kind.bonus and f"defence {kind.bonus:+}",
        kind.attack != 1 and (f"attack x{kind.attack}" if kind.attack else "no attacks"),
        kind.shift and f"{counted(abs(kind.shift), 'column')} {side}",
        kind.die and f"{kind.die:+} to the roll",
        kind.zones is False and "no zones of control",
        kind.blocks_sight and "blocks sight",
    ]
    return [effect for effect in effects if isinstance(effect, str)]
