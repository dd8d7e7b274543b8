"""The turn track, and the panels beside the map."""

from collections import Counter
from collections.abc import Iterator

from hexside.core.display import Chart, Ledger, Panel, Row, Track
from hexside.core.ruling import Item, counted
from hexside.games.world_war_3.alliances import AllianceDigit, calls_of, terms
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.display import Oil
from hexside.games.world_war_3.numbers import for_side
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.production import catalogue, income, rate, repair_cost
from hexside.games.world_war_3.sequence import PHASES, date_of
from hexside.games.world_war_3.units import IN_POINTS, NEUTRAL, NUCLEAR, Type
from hexside.games.world_war_3.victory import score


def panels(play: Play, oil: Oil) -> list[Panel]:
    return [
        _turn(play),
        *[_victory(play)] * (not play.state.result or not play.state.result.verdict),
        _production(play, oil),
        _alliances(play),
        _oil(play, oil),
        *_charts(play),
    ]


def _victory(play: Play) -> Panel:
    rows = []
    for side in play.setting.sides:
        handicap = for_side(play.charts.conditions.handicap, side) or 0
        figures = (len(play.industry(side)), handicap, score(play, side).total)
        rows.append(Row((play.setting.side_names[side], *map(str, figures)), side))
    ledger = Ledger("", ("Side", "Industry", "Handicap", "Points"), tuple(rows))
    each = Item(
        "Points for an industrial hex", str(play.numbers.victory.industry), (Clause.SCORING,)
    )
    return Panel("Victory points, if the game ended now", (each,), ledgers=(ledger,))


def _turn(play: Play) -> Panel:
    names, surprise = play.setting.side_names, play.charts.conditions.surprise
    items = [
        Item("Date", date_of(play)),
        Item("Order of play", ", ".join(names[side] for side in play.order_of_play())),
    ]
    if play.turn <= surprise:
        items.append(Item("The Soviet advantage", f"to turn {surprise}", (Clause.SURPRISE_SIZE,)))
    return Panel("Turn", tuple(items))


def turn_track(play: Play) -> Track:
    nuclear, tracks = play.options.readings["nuclear"] == "on", play.tracks
    phases = ["arrivals", *(phase for phase in PHASES if nuclear or phase != "nuclear")]
    if not tracks.phasing:
        drawing = any(isinstance(step, AllianceDigit) for step in play.state.stack)
        boxes = ("Before play",) * (play.turn == 1) + ("Alliances", "Player turns")
        return Track("The turn", boxes, boxes.index("Alliances") * drawing, (Clause.SEQUENCE,))
    return Track(
        f"{play.setting.side_names[tracks.phasing]} player turn",
        tuple(phase.replace("-", " ").capitalize() for phase in phases),
        phases.index(tracks.phase) if tracks.phase in phases else 0,
        (Clause.SEQUENCE,),
    )


def _production(play: Play, oil: Oil) -> Panel:
    names, side = play.setting.side_names, play.tracks.phasing or play.order_of_play()[0]
    items = [
        Item(
            f"{names[each]} income", str(income(play, each, oil[each]).total), (Clause.PRODUCTION,)
        )
        for each in play.setting.sides
    ]
    if play.tracks.phase == "production":
        items = [Item("Left to spend", str(play.tracks.purse), (Clause.PART_PAYMENT,))]
    ledgers = [
        Ledger(
            f"{names[side]} yards", ("Unit", "Work", "Cost", "Turns"), tuple(_yards(play, side))
        ),
        Ledger(
            f"{names[side]} new units", ("Unit", "Cost", "Turns"), tuple(_new_units(play, side))
        ),
        Ledger("Turn track", ("Turn", "Units"), tuple(_turn_track(play))),
    ]
    return Panel(
        "Production", tuple(items), place="own", ledgers=tuple(x for x in ledgers if x.rows)
    )


def _new_units(play: Play, side: str) -> Iterator[Row]:
    for kind, country in catalogue(play, side):
        name = f"{play.charts.countries[country].adjective} {play.charts.ratings[kind].name}"
        cells = (name, str(rate(play, kind).cost), str(rate(play, kind).delay))
        cites = (Clause.HOME_REBUILDING,) * (kind is Type.SELF_DEFENCE)
        yield Row(cells, actions=(f"build {kind} {country}",), cites=cites)


def _yards(play: Play, side: str) -> Iterator[Row]:
    for unit in (unit for unit in play.units.values() if unit.side == side):
        rating = rate(play, unit.type)
        if unit.owed:
            cells = (unit.name, "part paid", str(unit.owed), str(rating.delay))
            yield Row(cells, actions=(f"pay {unit.id}",))
        elif unit.depleted:
            cells = (unit.name, "depleted", str(repair_cost(play, unit)), "0")
            yield Row(cells, hexes=(unit.hex,), actions=(f"repair {unit.id}",))
        elif unit.sunk:
            cells = (unit.name, "sunk", str(rating.cost), str(rating.delay))
            yield Row(cells, actions=(f"rebuild {unit.id}",))


def _turn_track(play: Play) -> Iterator[Row]:
    due: dict[tuple[int, str], Counter[str]] = {}
    for unit in play.units.values():
        if unit.arrives:
            due.setdefault((unit.arrives, unit.side), Counter())[unit.name] += unit.points
    for (turn, side), units in sorted(due.items()):
        listing = ", ".join(name + f" ({n})" * (n > 1) for name, n in units.items())
        yield Row((str(turn), listing), side)


def _alliances(play: Play) -> Panel:
    rows: dict[str, list[Row]] = {side: [] for side in (*play.setting.sides, NEUTRAL)}
    for country in sorted(play.charts.countries, key=play.country_name):
        home, bloc = sorted(play.world.home(country)), play.bloc(country)
        if not home:
            continue
        lost = sum(play.holder(where) != bloc for where in home)
        state = [f"{lost} of {counted(len(home), 'hex', 'hexes')} lost"] * bool(lost)
        if calls := calls_of(play, country):
            state.append(f"Turn {calls[0].turn}: {terms(play, country)}")
        elif country in play.tracks.digits:
            state.append(f"Drew {play.tracks.digits[country]}")
        rule = play.charts.lists.call_rules.get(country)
        rows[bloc].append(
            Row(
                (play.country_name(country), ". ".join(state)),
                side=bloc if bloc != NEUTRAL else "",
                hexes=tuple(home),
                actions=(f"declare-war {country}",) * (bloc == NEUTRAL),
                cites=(rule,) if rule else (),
            )
        )
    titles = play.setting.side_names
    ledgers = [
        Ledger(titles[s], ("Country", "State"), tuple(rows[s]))
        for s in (NEUTRAL, *play.setting.sides)
    ]
    note = Item("A neutral that is attacked joins your enemy", cites=(Clause.NEUTRALS,))
    return Panel("Alliances", (note,), place="own", ledgers=tuple(x for x in ledgers if x.rows))


def _oil(play: Play, oil: Oil) -> Panel:
    name, ledgers = play.setting.namer({}), []
    for side, industry in oil.items():
        rows = [
            Row(
                (
                    name(where),
                    name(fuel.well) if fuel.well else "No oil",
                    counted(fuel.points, "link") if fuel.points else "overland" * bool(fuel.well),
                ),
                side,
                (where, *fuel.route, *[fuel.well] * bool(fuel.well)),
                cites=tuple(rule for rule in fuel.cites if rule != Clause.PIPELINES),
            )
            for where, fuel in sorted(industry.items(), key=lambda each: bool(each[1].well))
        ]
        ledgers.append(Ledger(f"{name(side)} industry", ("Hex", "Well", "By"), tuple(rows)))
    wells = [
        Row((name(well), name(play.holder(well)), str(capacity)), hexes=(well,))
        for well, capacity in play.charts.wells.items()
    ]
    ledgers.append(Ledger("Wells", ("Hex", "Holder", "Fuels"), tuple(wells)))
    link = Item(
        "Most hexes between links (merchant or supply points)",
        str(play.numbers.oil.link),
        (Clause.PIPELINES,),
    )
    return Panel("Oil", (link,), place="own", ledgers=tuple(x for x in ledgers if x.rows))


def _charts(play: Play) -> list[Panel]:
    land = (
        Item("A1, D2", "The attackers or defenders lose points", (Clause.LOSSES,)),
        Item("R", "The defenders retreat", (Clause.RETREAT,)),
    )
    naval = (Item("A1, D2", "The attackers or defenders take hits", (Clause.HITS,)),)
    types = [
        (r.name, *map(str, (r.attack, r.defense, r.hunting, r.zone, r.movement)))
        for r in play.charts.ratings.values()
        if r.type not in NUCLEAR and r.type not in IN_POINTS
    ]
    headings = ("Ship", "Attack", "Defence", "Hunting", "Zone", "Move")
    return [
        Panel("Land combat", land, chart=play.charts.land.chart(), place="charts"),
        Panel("Naval combat", naval, chart=play.charts.naval.chart(), place="charts"),
        Panel("Warships", chart=Chart((headings, *types)), place="charts"),
    ]
