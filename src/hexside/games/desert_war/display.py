"""Counters and the map's marks, in the general terms that the page draws."""

from hexside.core.action import Action
from hexside.core.display import Badge, Face, Factor, Marker, Plot
from hexside.games.desert_war.legality import is_indirect
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.units import Kind, Unit

_SYMBOLS = {
    Kind.TANK: "armour",
    Kind.ARMOURED_CAR: "recon",
    Kind.APC: "mechanized",
    Kind.TRUCK: "transport",
    Kind.INFANTRY: "infantry",
}


def face(play: Play, unit: Unit) -> Face:
    defense = f"[{unit.defense}]" if play.is_hard(unit) else str(unit.defense)
    factors = [Factor("attack and class", f"{unit.attack}{unit.weapon}")] if unit.weapon else []
    if not unit.off_map:
        factors += [Factor("range", str(unit.range))] if unit.weapon else []
        factors += [Factor("defence", defense), Factor("movement", str(unit.movement))]
    passenger = play.passenger(unit)
    badges = [
        unit.disruption and Badge(f"D{unit.disruption}", f"Disrupted, at level {unit.disruption}"),
        play.is_pinned(unit) and Badge("P", "Pinned"),
        unit.entrenched and Badge("E", "Entrenched"),
        unit.panicked and Badge("!", "Panicked"),
        passenger and Badge("+", "Loaded"),
    ]
    details = [f"{'Hard' if play.is_hard(unit) else 'Soft'} target, worth {unit.value}"]
    if unit.off_map or unit.eliminated:
        details = ["Eliminated" if unit.eliminated else "Off-map artillery"]
    if passenger:
        details.append(f"Carrying {passenger.name or passenger.id}")
    if unit.carrier:
        details.append(f"Riding in {play.units[unit.carrier].name or unit.carrier}")
    return Face(
        label=unit.label or unit.id,
        symbol=_SYMBOLS.get(unit.kind, "artillery" if unit.weapon == "H" else "anti-tank"),
        size="\u2022\u2022\u2022",
        factors=tuple(factors),
        carried_by=unit.carrier,
        badges=tuple(b for b in badges if isinstance(b, Badge) and not unit.eliminated),
        details=tuple(details),
    )


def plots(play: Play) -> list[Plot]:
    revealed = [unit.order for unit in play.units.values() if unit.order]
    opened = not any(step.is_phase for step in play.state.stack)
    secret = [
        order
        for own in play.state.secrets.values()
        for order in own.orders
        if order.due > play.turn or (order.due == play.turn and not opened)
    ]
    return [
        *(_plot(play, order, False) for order in revealed),
        *(
            _plot(play, o.action, o.due > play.turn)
            for o in secret
            if not play.units[o.action.unit].eliminated
        ),
    ]


def _plot(play: Play, order: Action, later: bool) -> Plot:
    unit = play.units[order.unit]
    here = (unit.hex,) if unit.hex else ()

    def plot(**fields: object) -> Plot:
        return Plot(side=unit.side, unit=unit.id, later=later, **fields)  # type: ignore[arg-type]

    if order.verb in ("move", "overrun"):
        path = (*here, *(unit.path if unit.order else order.words))
        if order.verb == "move":
            return plot(kind="move", path=path, text=f"Move to {order.hex}")
        return plot(kind="assault", path=path, area=(order.hex,), text=f"Overrun {order.hex}")
    if order.verb == "fire":
        target = play.units[order.words[0]]
        return plot(
            kind="fire", path=(*here, order.hex), text=f"Fire at {target.name or target.id}"
        )
    if order.verb == "shell":
        area = (order.hex, *(play.board.neighbours[order.hex] if order.words[0] == "loose" else ()))
        way = "Indirect" if is_indirect(order) else "Direct"
        text = f"{way} H fire, {order.words[0]}, on {order.hex}" + " next turn" * later
        return plot(kind="area", path=(*here, order.hex) if here else (), area=area, text=text)
    mark, text = {
        "opportunity": (
            f"OP{''.join(order.words)}",
            f"Opportunity fire within {''.join(order.words)}",
        ),
        "mount": ("MT", "Mount"),
        "dismount": ("DIS", "Dismount"),
        "change-weapon": ("CW", "Change weapon"),
    }[order.verb]
    return plot(kind="mark", path=here, mark=mark, text=text)


def markers(play: Play) -> list[Marker]:
    objectives = [
        Marker(
            where,
            str(goal.points),
            f"Objective: {goal.points} points",
            play.tracks.control.get(where, ""),
        )
        for where, goal in play.charts.objectives.items()
    ]
    wrecks = sorted({unit.wreck for unit in play.units.values() if unit.wreck})
    return objectives + [Marker(where, "\u2716", "Wreck") for where in wrecks]
