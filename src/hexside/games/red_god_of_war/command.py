"""Who may act: activation by chit, and the two high commands."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, limit, objection
from hexside.core.step import Roll, Stake
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.indexes import Able
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Unit

TRACK_NAMES = {"stalin": "Stalin Attitude", "okw": "OKW Directive"}
LEFTMOST_BOX = 1


def keeps_to_own_chits(play: Play, side: str) -> bool:
    return side == SOVIET or play.options.readings["chit-only"] == "all"


def waits_for_own_chit(play: Play, unit: Unit) -> bool:
    return bool(unit.hq) and keeps_to_own_chits(play, unit.side)


def is_leaderless(play: Play, unit: Unit) -> bool:
    return unit.side == SOVIET and unit.hq != "" and not play.units[unit.hq].steps


def answers_to(play: Play, hq: Unit, unit: Unit) -> bool:
    """Whether the HQ's chit activates a friendly unit that has not yet acted in this turn."""
    if hq.id in (unit.hq, unit.id):
        return True
    if unit.is_hq or waits_for_own_chit(play, unit):
        return False
    if hq.hex and play.in_range(hq, unit.hex):
        return True
    return not (unit.hq or play.hqs_over(hq.side, unit.hex))


def _within_call(play: Play, hq: Unit) -> list[str]:
    """Every unit that might answer to the HQ."""
    command = play.roster.commands[hq.id]
    if keeps_to_own_chits(play, hq.side):
        return command
    near = (u.id for stack in play.stacks_in_range(hq) for u in stack if u.side == hq.side)
    return sorted({*command, *near}, key=play.roster.rank.__getitem__)


def _passes_over_any(play: Play, hq: Unit, activated: set[str]) -> bool:
    """Whether a unit in the HQ's range is left to wait for its own HQ's chit."""
    for stack in play.stacks_in_range(hq):
        for unit in stack:
            if unit.id not in activated and unit.side == hq.side and unit.hq:
                return True
    return False


def activate(play: Play, hq: Unit) -> None:
    activated = play.state.tracks.activated
    done = set(activated)
    fresh = play.present([key for key in _within_call(play, hq) if key not in done])
    active = [unit.id for unit in fresh if answers_to(play, hq, unit)]
    done.update(active)
    play.track(
        active_side=hq.side,
        active_hq=hq.id,
        active=tuple(active),
        activated=activated + tuple(active),
    )
    play.note("Units activated: {count}.", Clause.ACTIVATION, count=len(active), units=active)
    if _passes_over_any(play, hq, done):
        play.note("Others in its range wait for their own HQ's chit.", Clause.CHIT_ONLY)
    if hq.side == SOVIET and hq.eliminated:
        words = "With {hq:name} eliminated, its units can neither move nor attack."
        play.note(words, Clause.HQ_LOST, hq=hq.id)


def objections_to_acting(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    """What keeps a unit from both moving and attacking."""
    if unit.side != side:
        yield objection("{unit:name} is an enemy unit.", Clause.ACTIVATION, unit=unit.id)
    elif not unit.hex:
        yield objection("{unit:name} is not on the map.", Clause.ACTIVATION, unit=unit.id)
    elif is_leaderless(play, unit):
        words = "{unit:name} can neither move nor attack until {hq:name} returns."
        yield objection(words, Clause.HQ_LOST, unit=unit.id, hq=unit.hq)
    elif unit.id not in play.state.tracks.active:
        if waits_for_own_chit(play, unit):
            words = "{unit:name} is activated only by the chit of {hq:name}."
            yield objection(words, Clause.CHIT_ONLY, unit=unit.id, hq=unit.hq)
        else:
            words = "{unit:name} was not in range of the HQ whose chit was drawn."
            if unit.id in play.state.tracks.activated:
                words = "{unit:name} has already been activated in this turn."
            elif unit.is_hq:
                words = "{unit:name} is an HQ, and is activated only by its own chit."
            yield limit(words, Clause.ACTIVATION, unit=unit.id)


def able_to_act(play: Play, side: str) -> Able:
    able, active = play.able, play.state.tracks.active
    if able is None or able.active is not active or able.side != side:
        on_map = play.present(active)
        units = [u for u in on_map if play.allows(objections_to_acting(play, side, u))]
        once = {unit.id: Action("select", unit.id) for unit in units}
        mobile = [unit for unit in units if unit.moves_twice]
        twice = {unit.id: once[unit.id] for unit in mobile}
        overrunners = [unit.id for unit in mobile if unit.is_mechanized and unit.supplied]
        able = play.able = Able(side, active, (once, twice), overrunners)
    return able


def track_boxes(play: Play, track: str) -> tuple[int, ...]:
    return play.numbers.command.stalin if track == "stalin" else play.numbers.command.okw


def income_share(play: Play, side: str) -> int:
    track = "stalin" if side == SOVIET else "okw"
    box: int = getattr(play.tracks, track)
    return track_boxes(play, track)[box - 1]


class CommandRoll(Roll[Play], frozen=True, tag="command-roll"):
    rule: ClassVar[str] = Clause.COMMAND
    track: Literal["stalin", "okw"]

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Initial segment", text=f"Roll for {TRACK_NAMES[self.track]}.")

    def stake(self, play: Play) -> Stake:
        return Stake(SOVIET if self.track == "stalin" else GERMAN, TRACK_NAMES[self.track], False)

    def rolled(self, play: Play, die: int) -> None:
        crisis = any(
            objective.holder == GERMAN and play.tracks.control[where] == SOVIET
            for where, objective in play.charts.objectives.items()
        )
        box, relief = getattr(play.tracks, self.track), crisis * play.numbers.command.crisis
        moves = die - relief >= play.numbers.command.advance_on
        moves = moves and box < len(track_boxes(play, self.track))
        play.track(**{self.track: box + moves})
        roll = f"{{die}}, less {relief} for the Soviet gains" if relief else "{die}"
        goes = "moves to" if moves else "stays in"
        play.note(
            f"{{track}}: rolled {roll}. The marker {goes} box {{box}}.",
            Clause.COMMAND,
            track=TRACK_NAMES[self.track],
            die=die,
            box=box + moves,
        )
