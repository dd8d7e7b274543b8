"""Overruling the umpire. An override is proposed, and happens when all others consent."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from hexside.core.action import Action, Unreadable, id_among, read_action, read_hex
from hexside.core.display import Prompt
from hexside.core.errors import InputError, quoted, unknown
from hexside.core.position import Position
from hexside.core.rulebook import TableRule
from hexside.core.ruleset import Ruleset
from hexside.core.ruling import Note, Refused, objection, said
from hexside.core.step import Step, verb

Play = Position[Any, Any]

OVERRIDE = "override"
TAKE_BACK = "take-back"


class Consent(Step[Play], frozen=True, tag="consent"):
    """It also serves for taking a move back, which the match that has the record carries out."""

    proposer: str
    override: Action
    waiting: tuple[str, ...]
    meaning: str

    def sides(self, play: Play) -> Sequence[str]:
        return self.waiting

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("consent"), Action("decline")]

    def prompt(self, play: Play, side: str) -> Prompt:
        who = _rules(play).side_names[self.proposer]
        title = "Take-back" if self.override.verb == TAKE_BACK else "Override"
        return Prompt(title=title, text=f"The {who} side proposes: {self.meaning}")

    def citation(self, play: Play) -> str:
        back = self.override.verb == TAKE_BACK
        return play.setting.rulebook.table(TableRule.TAKE_BACK if back else TableRule.OVERRIDE)

    @verb("consent")
    def consent(self, play: Play, side: str, action: Action) -> None:
        play.note("The {side:name} side consents.", self.citation(play), side=side)
        waiting = tuple(other for other in self.waiting if other != side)
        if waiting:
            play.revise(waiting=waiting)
            return
        play.finish()
        play.revealed = True
        if self.override.verb == TAKE_BACK:
            words = "The last move of the {side:name} side is taken back, with all that followed."
            back_to = int(self.override.words[0])
            play.note(words, self.citation(play), side=self.proposer, back_to=back_to)
            return
        done = _carry_out(play, self.override)
        play.note("Override: " + done.words, _rule(play), **done.facts, override=True)

    @verb("decline")
    def decline(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        does = "withdraws its" if side == self.proposer else "declines the"
        what = TAKE_BACK if self.override.verb == TAKE_BACK else OVERRIDE
        play.note(f"The {{side:name}} side {does} {what}.", self.citation(play), side=side)


def propose(play: Play, side: str, words: Sequence[str]) -> None:
    if isinstance(play.state.stack[-1], Consent):
        raise _refusal(play, "Another proposal is waiting for an answer.")
    if not words or words[0] not in _KINDS:
        raise Unreadable(unknown("override", words[0] if words else "", _KINDS))
    override = read_action(_KINDS[words[0]][0], list(words[1:]), play.units, play.board)
    # Tried on a copy, so that nobody is asked to consent to what cannot be done.
    trial = play.copy()
    meaning = _carry_out(trial, override).sentence(_rules(play).namer(trial.units))
    others = tuple(other for other in play.setting.sides if other != side)
    play.push(Consent(side, override, others, meaning))
    play.note(
        "The {side:name} side proposes an override: {meaning}",
        _rule(play),
        side=side,
        meaning=meaning,
    )


def _carry_out(play: Play, override: Action) -> Note:
    try:
        done = _KINDS[override.verb][1](play, override)
    except InputError as error:
        raise _refusal(play, str(error)) from None
    mended = (step.mended(play) for step in play.state.stack)
    play.set_steps(step for step in mended if step is not None)
    return done


def _move(play: Play, override: Action) -> Note:
    unit = _on_map(play, override.unit)
    _rules(play).check_place(play, unit, override.hex)
    play.place(unit, override.hex)
    return said("{unit:name} is moved to {hex:name}.", unit=unit.id, hex=override.hex)


def _flip(play: Play, override: Action) -> Note:
    _rules(play).flip(play, _on_map(play, override.unit))
    return said("{unit:name} is flipped.", unit=override.unit)


def _remove(play: Play, override: Action) -> Note:
    _rules(play).remove(play, _on_map(play, override.unit))
    return said("{unit:name} is removed.", unit=override.unit)


def _add(play: Play, override: Action) -> Note:
    unit_id, label, *pairs = override.words
    where = read_hex(label, play.board)
    known = dict.fromkeys((*play.units, *_rules(play).counter_ids()))
    unit_id = unit_id if pairs else id_among(unit_id, known)
    unit = play.units.get(unit_id)
    if unit is None:
        if not pairs and unit_id not in known:
            raise Unreadable(
                unknown("unit", unit_id, known) + " For a new one, add fields: side=..."
            )
        fields = {name: value for name, _, value in (pair.partition("=") for pair in pairs)}
        unit = play.put(_rules(play).make_unit(play, unit_id, {**fields, "hex": ""}))
    elif unit.hex or pairs:
        raise InputError(f"There is already a unit {quoted(unit_id)}.")
    _rules(play).check_place(play, unit, where)
    _rules(play).restore(play, unit, where)
    return said("{unit:name} is added at {hex:name}.", unit=unit_id, hex=where)


def _track(play: Play, override: Action) -> Note:
    name, value = override.words
    dials = {dial.name: dial for dial in _rules(play).dials(play)}
    if name not in dials:
        raise Unreadable(unknown("track", name, dials))
    if value not in dials[name].choices:
        raise Unreadable(unknown(f"{name} value", value, dials[name].choices))
    if name == "turn":
        play.set_turn(int(value))
    else:
        _rules(play).set_dial(play, name, value)
    return said("{track} is set to {value}.", track=name, value=value)


def _combat(play: Play, override: Action) -> Note:
    play.state.stack[-1].overrule(play, override.verb, override.words[0])
    return said("the {what} is set to {value}.", what=override.verb, value=override.words[0])


def _skip(play: Play, override: Action) -> Note:
    stack = play.state.stack
    phases = [depth for depth, step in enumerate(stack) if step.is_phase]
    if not phases:
        raise InputError("No phase is under way.")
    play.set_steps(stack[: phases[-1]])
    return said("the rest of the phase is skipped.")


_KINDS: dict[str, tuple[str, Callable[[Play, Action], Note]]] = {
    "move": ("move UNIT HEX", _move),
    "flip": ("flip UNIT", _flip),
    "add": ("add ID WHERE ...", _add),
    "remove": ("remove UNIT", _remove),
    "track": ("track NAME VALUE", _track),
    "column": ("column ODDS", _combat),
    "result": ("result CODE", _combat),
    "skip": ("skip", _skip),
}


def _on_map(play: Play, unit_id: str) -> Any:
    if not play.units[unit_id].hex:
        raise InputError(f"{unit_id} is not on the map; add it first.")
    return play.units[unit_id]


def _rules(play: Play) -> Ruleset[Any, Any]:
    return cast("Ruleset[Any, Any]", play.setting)


def _rule(play: Play) -> str:
    return play.setting.rulebook.table(TableRule.OVERRIDE)


def _refusal(play: Play, reason: str) -> Refused:
    return Refused(objection("{reason}", _rule(play), reason=reason))
