"""The sequence of play."""

from collections.abc import Callable, Iterator

from hexside.core.ruling import Item, Note, counted, listed
from hexside.core.step import Automatic, Decision, Step
from hexside.games.world_war_3.alliances import digits_due
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.deployment import Arrivals, OpenDeployment
from hexside.games.world_war_3.forces import Change
from hexside.games.world_war_3.groups import DONE
from hexside.games.world_war_3.invasion import settle_invasion
from hexside.games.world_war_3.land_combat import LandCombat
from hexside.games.world_war_3.marching import LandMovement
from hexside.games.world_war_3.naval_combat import NavalCombat
from hexside.games.world_war_3.nuclear import NuclearPhase
from hexside.games.world_war_3.oil import fuel
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.production import Production, income
from hexside.games.world_war_3.sailing import NavalMovement
from hexside.games.world_war_3.supply import TraceSupply
from hexside.games.world_war_3.units import IN_POINTS, NEUTRAL
from hexside.games.world_war_3.victory import Victory

PHASES: dict[str, Callable[[str], Decision[Play]]] = {
    "nuclear": NuclearPhase,
    "naval-movement": NavalMovement,
    "naval-combat": NavalCombat,
    "land-movement": LandMovement,
    "land-combat": LandCombat,
    "production": Production,
}
_SEASONS = ("Winter", "Spring", "Summer", "Autumn")


def date_of(play: Play) -> str:
    years, season = divmod(play.turn - 1, len(_SEASONS))
    return f"{_SEASONS[season]} {play.charts.conditions.year + years}"


def phases_from(first: str, side: str) -> list[Step[Play]]:
    names = list(PHASES)
    return [OpenPhase(side, phase) for phase in names[names.index(first) :]]


class Opening(Automatic[Play], frozen=True, tag="opening"):
    def run(self, play: Play) -> None:
        changes: dict[str, list[Item]] = {}
        for change in play.charts.lists.changes:
            changes.setdefault(change.clause, []).extend(map(Item, _in_words(play, change)))
        for condition, clause in play.charts.changed_by.items():
            changes.setdefault(clause, []).extend(map(Item, _condition(play, condition)))
        for clause, items in sorted(changes.items()):
            if items:
                facts = {"title": play.setting.rulebook.rules[clause].title}
                words = "The errata change the set-up. {title}."
                play.notes.append(Note(words, (clause,), facts, tuple(dict.fromkeys(items))))
        play.push(*map(OpenDeployment, play.order_of_play()), StartOfTurn())


class StartOfTurn(Automatic[Play], frozen=True, tag="start-of-turn"):
    def run(self, play: Play) -> None:
        order = play.order_of_play()
        play.note(
            "Turn {turn}: {date}. The order of play is {order:name}.",
            *filter(None, [Clause.SEQUENCE, play.charts.changed_by.get("order")]),
            turn=play.turn,
            date=date_of(play),
            order=order,
        )
        play.push(*digits_due(play), Arrivals(NEUTRAL), *map(PlayerTurn, order), EndOfTurn())


class PlayerTurn(Automatic[Play], frozen=True, tag="player-turn"):
    side: str

    def run(self, play: Play) -> None:
        play.track(phasing=self.side, phase="")
        play.note("The {side:name} player turn begins.", Clause.SEQUENCE, side=self.side)
        play.push(Arrivals(self.side), TraceSupply(), *phases_from("nuclear", self.side))


class OpenPhase(Automatic[Play], frozen=True, tag="open-phase"):
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.track(phase=self.phase)
        if self.phase == "production":
            tally = income(play, self.side, fuel(play, self.side))
            play.track(purse=tally.total)
            words = f"{{side:name}} industry gives {counted(tally.total, 'production point')}."
            facts = {"side": self.side, "income": tally.total}
            play.notes.append(
                Note(words, (Clause.PRODUCTION, Clause.OIL), facts, tuple(tally.items))
            )
        step = PHASES[self.phase](self.side)
        has_choice = step.offers(play, self.side) not in ([], [DONE])
        play.push(*[step] * has_choice, EndOfPhase(self.side, self.phase))


class EndOfPhase(Automatic[Play], frozen=True, tag="end-of-phase"):
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.listing = None
        last = self.phase == "land-combat"
        if last:
            # An invasion is left over if others cleared its hex, or an override skipped the phase.
            own = play.troops(self.side) + play.ships(self.side)
            for where in sorted({unit.hex for unit in own if unit.origin}):
                settle_invasion(play, self.side, where)
        used = [u for u in play.units.values() if u.spent or u.fought or (last and u.sailed)]
        for unit in used:
            play.change(unit, spent=0, fought=False, aboard=False, sailed=unit.sailed and not last)
        if any(unit.type in IN_POINTS for unit in used):
            play.make_change()
        play.track(targets=(), purse=0, raised={})


class EndOfTurn(Automatic[Play], frozen=True, tag="end-of-turn"):
    def run(self, play: Play) -> None:
        play.track(phasing="", phase="")
        if play.turn >= play.charts.turns:
            play.push(Victory())
        else:
            play.set_turn(play.turn + 1)
            play.push(StartOfTurn())


def _in_words(play: Play, change: Change) -> Iterator[str]:
    row, name = change.row, play.setting.namer(play.units)
    if change.verb == "annex":
        region, country = play.country_name(row["region"]), play.country_name(row["country"])
        yield f"{region} is " + (
            "a country of its own" if region == country else f"part of {country}"
        )
    elif change.verb == "ally":
        terms = {"start": "is in", "never": "is struck from"}.get(row["joins"])
        terms = terms or f"on {row['joins']} joins"
        yield f"{play.country_name(row['country'])} {terms} the {name(row['bloc'])} side"
    elif unit := play.units.get(row["id"]):
        label = unit.name + f" ({unit.points})" * (unit.type in IN_POINTS and unit.points > 0)
        if not unit.points:
            yield f"{label} is removed"
        elif unit.arrives:
            yield f"{label} arrives on turn {unit.arrives}"
        else:
            yield f"{label} starts at {name(unit.hex)}" + ", or may redeploy" * bool(unit.choice)


def _condition(play: Play, condition: str) -> Iterator[str]:
    conditions, name = play.charts.conditions, play.setting.namer({})
    if condition == "industry":
        yield from (f"{name(where)} is industrial" for where in conditions.industry)
    if condition == "pipelines":
        for pipeline in conditions.pipelines:
            served = listed([name(where) for where in pipeline.industry])
            yield f"Oil for {served} comes from {name(pipeline.well)}, by way of {pipeline.via}"
