"""Putting counters on the map: the choices before play, and arrivals from the turn track."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Automatic, verb
from hexside.games.world_war_3.alliances import realign
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import objections_to_stacking, room
from hexside.games.world_war_3.groups import Grouping
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.supply import has_line_to_industry
from hexside.games.world_war_3.units import NEUTRAL, NUCLEAR, SHIPS, Type, Unit
from hexside.hexes.labels import Hex

ARRIVAL = "arrival"
PACIFIC = "pacific-port"
PHILIPPINES = "philippines"

_IN_WORDS = {
    ARRIVAL: "where such a unit can arrive",
    "home": "in its own country",
    "home-without-industry": "in its own country, away from industry",
    "friendly-hex": "in a friendly hex",
    "friendly-port": "in a friendly port",
    PACIFIC: "in a friendly Pacific port",
}


def entries(play: Play, unit: Unit) -> list[Hex]:
    """Where a unit could arrive from the track."""
    side, home = unit.side, play.world.home(unit.country)
    at_home = unit.type is Type.SELF_DEFENCE or unit.type in NUCLEAR
    held = play.held(side, sorted(home)) if at_home else []
    if unit.type is Type.SELF_DEFENCE:
        has_works = not home.isdisjoint(play.industry(side))
        bound = play.applies(Clause.HOME_ARRIVALS) and not has_works
        return has_line_to_industry(play, side, held) if bound else held
    if unit.type in NUCLEAR:
        ground = held or play.held(side, play.world.country)
        return [where for where in ground if where not in play.charts.industry]
    if unit.type in SHIPS:
        sites = [port for port in play.ports(side) if port not in play.charts.no_stopping]
    else:
        sites = play.industry(side)
    return [where for where in sites if where in home] or (sites if side != NEUTRAL else [])


def sites(play: Play, unit: Unit) -> list[Hex]:
    """Where a unit's owner may put it."""
    if unit.choice == ARRIVAL and unit.type is Type.SELF_DEFENCE:
        return entries(play, unit)  # Its line to industry hangs on every unit on the map.
    kind = "sites", unit.side, unit.choice, unit.type, unit.country
    return play.recall(kind, (play.ground(), play.armies | {unit.side: None}), _sites, play, unit)


def _sites(play: Play, unit: Unit) -> list[Hex]:
    choice, world = unit.choice, play.world
    if choice == ARRIVAL:
        return entries(play, unit)
    if choice not in _IN_WORDS:
        hexes = set(choice.split())
    elif choice.startswith("home"):
        hexes = set(world.home(unit.country))
        hexes -= set(play.charts.industry if choice == "home-without-industry" else ())
    else:
        hexes = set(world.ground if choice == "friendly-hex" else world.ports)
        hexes &= play.numbers.places.pacific_ports if choice == PACIFIC else hexes
    if unit.type in SHIPS:
        hexes = (hexes & world.waters).difference(play.charts.no_stopping)
    friendly = sorted(play.held(unit.side, hexes) + play.held("", hexes))
    return [h for h in friendly if h not in play.stacks or not play.hostile_land(unit.side, h)]


class Arrivals(Automatic[Play], frozen=True, tag="arrivals"):
    side: str

    def run(self, play: Play) -> None:
        for unit in [unit for unit in play.units.values() if unit.arrives]:
            if unit.side == self.side and unit.arrives <= play.turn:
                self._bring(play, unit)
        play.push(OpenDeployment(self.side))

    def _bring(self, play: Play, unit: Unit) -> None:
        hexes = [h for h in entries(play, unit) if not play.hostile_land(unit.side, h)]
        guard = unit.type is Type.SELF_DEFENCE
        bound = guard and play.applies(Clause.HOME_ARRIVALS)
        rule = Clause.HOME_ARRIVALS if bound else Clause.ARRIVALS
        if not hexes:
            if guard:
                words = "{unit:name} is lost: its country has no industry, and no line to any."
                play.eliminate(unit, words if bound else "{unit:name} has no country left.", rule)
            return
        where = next((h for h in hexes if room(play, unit.side, h) >= unit.points), hexes[0])
        play.change(unit, hex=where, arrives=0, choice=ARRIVAL, choice_rule=rule)
        added_by = None if unit.rebuilt else play.charts.lists.added_by.get(unit.id)
        cites = filter(None, [added_by, rule])
        play.note("{unit:name} arrives at {hex:name}.", *cites, unit=unit.id, hex=where)


class OpenDeployment(Automatic[Play], frozen=True, tag="open-deployment"):
    side: str

    def run(self, play: Play) -> None:
        step = Deployment(self.side)
        has_choice = self.side != NEUTRAL and len(step.offers(play, self.side)) > 1
        play.push(*[step] * has_choice, Deployed(self.side))


class Deployment(Grouping, frozen=True, tag="deployment"):
    rule: ClassVar[str] = Clause.DEPLOYMENT
    # Leaving units where they are is the usual thing, so the page should not ask twice.
    is_phase: ClassVar[bool] = False

    def objections_to_unit(self, play: Play, unit: Unit, group: Sequence[Unit]) -> Iterator[Note]:
        if not unit.choice or sites(play, unit) in ([], [unit.hex]):
            yield objection("{unit:name} has no choice of place.", self.rule, unit=unit.id)

    def candidates(self, play: Play, stack: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in stack if unit.choice and unit.side == self.side]

    def orders(self, play: Play, group: list[Unit]) -> list[Action]:
        hexes = set.intersection(*(set(sites(play, unit)) for unit in group)) - {group[0].hex}
        roomy = (h for h in sorted(hexes) if play.allows(objections_to_stacking(play, group, h)))
        return [Action("place", hex=where) for where in roomy]

    def prompt(self, play: Play, side: str) -> Prompt:
        arriving = any(unit.choice == ARRIVAL for unit in play.on_map(self.side))
        title = "Arrivals" if arriving else "Before play"
        if not self.group:
            lead = "These units have arrived" if arriving else "These units have a choice of place"
            text = f"{lead}. Select any that you want elsewhere, or leave them be."
            return Prompt(title=title, text=text, unit_click="select")
        warning = " If the ships leave, the Philippines are neutral."
        return Prompt(
            title=title,
            text="Choose a hex." + warning * (self.selected(play)[0].choice == PACIFIC),
            chosen=self.chosen(),
            unit_click="select",
            hex_click="place",
            cancel="deselect",
        )

    @verb("place HEX")
    def place(self, play: Play, side: str, action: Action) -> None:
        group, where = self.require_group(play), action.hex
        if where == group[0].hex:
            raise Refused(objection("The group is in {hex:name} already.", self.rule, hex=where))
        for unit in group:
            if where not in sites(play, unit):
                allowed = _IN_WORDS.get(unit.choice) or "in " + " or ".join(unit.choice.split())
                words = "{unit:name} must start {allowed}."
                rule = unit.choice_rule or self.rule
                raise Refused(objection(words, rule, unit=unit.id, allowed=allowed))
        play.require(objections_to_stacking(play, group, where))
        units = {unit.id: unit for unit in self.release(play)}
        if any(unit.choice == PACIFIC for unit in group):
            units |= {unit.id: unit for unit in play.on_map(side) if unit.choice == PACIFIC}
        for unit in units.values():
            play.place(unit, where)
        cites = dict.fromkeys(unit.choice_rule or self.rule for unit in group)
        play.note("Placed at {hex:name}: {units:name}.", *cites, units=list(units), hex=where)

    @verb("done", "Leave the rest")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_group()
        play.finish()
        play.note("The other {side:name} units stay where they are.", self.rule, side=side)


class Deployed(Automatic[Play], frozen=True, tag="deployed"):
    side: str

    def run(self, play: Play) -> None:
        units = [u for u in play.units.values() if u.choice and u.hex and u.side == self.side]
        base = play.world.home(PHILIPPINES)
        for unit in units:
            play.change(unit, choice="", choice_rule="")
        if any(unit.choice == PACIFIC and unit.hex not in base for unit in units):
            play.note("The fleet has gone, and the Philippines are neutral.", Clause.REDEPLOYMENT)
            realign(play, PHILIPPINES, NEUTRAL)
        if units:
            play.make_change()
