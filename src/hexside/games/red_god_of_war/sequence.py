"""The sequence of play: the initial segment, the impulses and the end of the turn."""

from collections.abc import Sequence
from datetime import timedelta
from typing import ClassVar, Literal

from hexside.core.display import Prompt
from hexside.core.step import Automatic, Roll, Step
from hexside.games.red_god_of_war.arrivals import Reinforcements, ReturningHqs
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.combat import CombatPhase
from hexside.games.red_god_of_war.command import CommandRoll, activate
from hexside.games.red_god_of_war.movement import Movement
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.supply import Income, OpenAllocation, TraceSupply
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, SOVIET
from hexside.games.red_god_of_war.victory import Victory
from hexside.mechanics.chits import CupDraw

PhaseName = Literal["movement", "combat", "mechanized"]
PHASES: tuple[PhaseName, ...] = ("movement", "combat", "mechanized")


def date_of(play: Play) -> str:
    days = (play.turn - 1) * play.numbers.turn.days
    day = play.charts.conditions.first_day + timedelta(days)
    return f"{day.day} {day:%B %Y}"


def rest_of_initial_segment() -> list[Step[Play]]:
    """Steps g to j, and then the first draw."""
    return [
        OpenAllocation(SOVIET),
        OpenAllocation(GERMAN),
        Reinforcements(SOVIET),
        Reinforcements(GERMAN),
        NextImpulse(),
    ]


def phase_step(phase: PhaseName, side: str) -> CombatPhase | Movement:
    return (
        CombatPhase(side) if phase == "combat" else Movement(side, mechanized=phase == "mechanized")
    )


class Opening(Automatic[Play], frozen=True, tag="opening"):
    def run(self, play: Play) -> None:
        words = "The Stalin Attitude and OKW Directive markers start in their leftmost boxes."
        play.note(words, Clause.TRACKS_START)
        play.push(InitialSegment())


class InitialSegment(Automatic[Play], frozen=True, tag="initial-segment"):
    def run(self, play: Play) -> None:
        play.note("Turn {turn}: {date}.", Clause.SEQUENCE, turn=play.turn, date=date_of(play))
        rolls = [WeatherRoll(), CommandRoll("stalin"), CommandRoll("okw")] if play.turn > 1 else []
        if not rolls:
            play.note("The weather is {weather}.", Clause.WEATHER, weather=play.tracks.weather)
        if play.options.readings["first-attack"] == "turn":
            for hq in [unit for unit in play.units.values() if unit.has_attacked]:
                play.change(hq, has_attacked=False)
        play.push(
            *rolls,
            TraceSupply(),
            ReturningHqs(SOVIET),
            ReturningHqs(GERMAN),
            Income(),
            *rest_of_initial_segment(),
        )


class WeatherRoll(Roll[Play], frozen=True, tag="weather-roll"):
    rule: ClassVar[str] = Clause.WEATHER

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Initial segment", text="Roll for the weather.")

    def rolled(self, play: Play, die: int) -> None:
        weather = play.numbers.weather.by_die[die - 1]
        play.track(weather=weather)
        play.note("Rolled {die}: the weather is {weather}.", self.rule, die=die, weather=weather)


class NextImpulse(Automatic[Play], frozen=True, tag="next-impulse"):
    def run(self, play: Play) -> None:
        if play.tracks.cup:
            play.push(ChitDraw())
        else:
            play.note("The cup is empty, and the turn ends.", Clause.TURN_END)
            play.push(EndOfTurn())


def _is_first_draw(play: Play) -> bool:
    return play.turn == 1 and not play.tracks.impulses


class ChitDraw(CupDraw[Play], frozen=True, tag="chit-draw"):
    rule: ClassVar[str] = Clause.WHOEVER_DRAWS

    def outcomes(self, play: Play) -> Sequence[str]:
        cup = play.tracks.cup
        if _is_first_draw(play):
            return [chit for chit in cup if play.units[chit].side == SOVIET] or cup
        return cup

    def drawn(self, play: Play, chit: str) -> None:
        tracks, hq = play.tracks, play.units[chit]
        play.note(
            "Impulse {impulse}: the {drawer:name} player draws the chit of {hq:name}.",
            Clause.WHOEVER_DRAWS,
            impulse=tracks.impulses + 1,
            drawer=ENEMY_OF.get(tracks.active_side, SOVIET),
            hq=hq.id,
        )
        if (
            _is_first_draw(play)
            and hq.side == SOVIET
            and any(play.units[c].side == GERMAN for c in tracks.cup)
        ):
            play.note("The first chit of a game is drawn from the Soviet ones.", Clause.CHITS)
        play.track(impulses=tracks.impulses + 1)
        activate(play, hq)
        play.push(*map(OpenPhase, PHASES), EndOfImpulse())


class OpenPhase(Automatic[Play], frozen=True, tag="open-phase"):
    phase: PhaseName

    def run(self, play: Play) -> None:
        play.track(moved=(), spent={}, attacked=(), targets=())
        step = phase_step(self.phase, play.state.tracks.active_side)
        if not step.is_idle(play):
            play.push(step)
            if self.phase == "mechanized":
                words = "Activated cavalry and mechanized units may move again, in full."
                play.note(words, Clause.MECHANIZED_PHASE)


class EndOfImpulse(Automatic[Play], frozen=True, tag="end-of-impulse"):
    def run(self, play: Play) -> None:
        play.track(active_hq="", active=(), moved=(), spent={}, attacked=(), targets=())
        play.push(TurnEndRoll() if play.tracks.impulses >= 2 else NextImpulse())


class TurnEndRoll(Roll[Play], frozen=True, tag="turn-end-roll"):
    rule: ClassVar[str] = Clause.TURN_END_ROLL

    def prompt(self, play: Play, side: str) -> Prompt:
        who = play.tracks.active_side.capitalize()
        return Prompt(
            title="End of the impulse", text=f"{who} player: roll for the end of the turn."
        )

    def rolled(self, play: Play, die: int) -> None:
        tracks, numbers = play.tracks, play.numbers
        high = die + numbers.weather.turn_end[tracks.weather] >= numbers.turn.ends_on
        late = 100 * tracks.impulses >= numbers.turn.drawn * (tracks.impulses + len(tracks.cup))
        ends = not tracks.cup or (high and late)
        verdict = "the turn ends" if ends else "the turn goes on"
        play.note(
            f"The {{roller:name}} player rolls {{die}}; with {{chits}} in the cup, {verdict}.",
            Clause.TURN_END_ROLL,
            Clause.TURN_END,
            roller=tracks.active_side,
            die=die,
            chits=len(tracks.cup),
            turn_ends=ends,
        )
        play.push(EndOfTurn() if ends else ChitDraw())


class EndOfTurn(Automatic[Play], frozen=True, tag="end-of-turn"):
    def run(self, play: Play) -> None:
        for hq in play.present(play.tracks.cup):
            if hq.supplied and hq.id not in play.tracks.arrived:
                play.set_supply_points(hq.side, play.tracks.supply_points[hq.side] + 1)
                words = "{hq:name} was not activated, and its supply point is given back."
                play.note(words, Clause.TURN_END, hq=hq.id)
        play.track(cup=(), impulses=0, activated=(), railed=(), arrived=(), active_side="")
        if play.turn >= play.charts.turns:
            play.push(Victory())
        else:
            play.set_turn(play.turn + 1)
            play.push(InitialSegment())
