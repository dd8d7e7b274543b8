"""A game being played, with no record and no undo: for simulations and for looking ahead."""

from collections.abc import Sequence
from typing import Self

from hexside.core import umpire
from hexside.core.action import Action, Unreadable
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, MalformedAction, Note, Refused, Ruling, objection
from hexside.core.state import CHANCE, Result
from hexside.core.step import Chance
from hexside.core.umpire import Play, Rules
from hexside.core.view import View, view_of
from hexside.match.dice import Dice


class Playout:
    """With no dice, it stops at each roll or draw, and `chance` is due to act."""

    def __init__(self, rules: Rules, position: Play, dice: Dice | None) -> None:
        self.rules = rules
        self.position = position
        self._pick: umpire.Picker | None = dice.pick if dice else None
        self._name = rules.namer(position.units)
        self.logged: Sequence[Note] = ()
        """The last action's own notes, without the preview that a ruling may add."""

    @property
    def sides(self) -> list[str]:
        return list(self.rules.sides)

    @property
    def turn(self) -> int:
        return self.position.state.turn

    @property
    def result(self) -> Result | None:
        return self.position.state.result

    @property
    def to_act(self) -> list[str]:
        stack = self.position.state.stack
        return [*stack[-1].sides(self.position)] if stack else []

    def legal_actions(self, side: str) -> list[Action]:
        self._know(side)
        return umpire.legal_actions(self.position, side)

    def view(self, side: str | None = None) -> View:
        """What a side can see, or with no side what a spectator can."""
        if side is not None and side not in self.rules.sides:
            self._know(side)
        return view_of(self.rules, self.position, side)

    def copy(self) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        copy._sit(self.position.copy())
        return copy

    def begin(self) -> Ruling:
        """Run a position that has just been set up to its first decision."""
        return self._carry_on("", "start")

    def check(self, side: str, action: Action | str) -> Ruling:
        """The ruling that `play` would give, short of rolling dice. Nothing changes."""
        try:
            self._perform(side, action)
            return Ruling(True, self._with_preview(self.position.notes), name=self._name)
        except IllegalAction as refusal:
            return refusal.ruling
        finally:
            self._abandon()

    def play(self, side: str, action: Action | str) -> Ruling:
        """Play an action and run on to the next decision. Raises IllegalAction."""
        try:
            return self._carry_on(side, self._perform(side, action))
        except BaseException:
            self._abandon()
            raise

    def _perform(self, side: str, action: Action | str) -> Action:
        if side not in self.rules.sides:
            self._know(side)
        try:
            if not isinstance(action, Action):
                action = umpire.read(self.rules, self.position, str(action))
            elif (action.unit and action.unit not in self.position.units) or (
                action.hex and action.hex not in self.rules.board.index
            ):
                umpire.read(self.rules, self.position, str(action))  # For its account of the fault.
            self._apply(side, action)
        except Refused as refusal:
            raise IllegalAction(Ruling(False, [refusal.note], name=self._name)) from None
        except Unreadable as error:
            note = objection("{reason}", self._table(TableRule.ACTIONS), reason=str(error))
            raise MalformedAction(Ruling(False, [note])) from None
        return action

    def _apply(self, side: str, action: Action) -> None:
        umpire.perform(self.position, side, action)

    def _carry_on(self, side: str, action: Action | str) -> Ruling:
        play = self.position
        notes, play.notes = play.notes, []
        umpire.carry_on(play, self._pick)
        ruling, self.logged = Ruling(True, notes, play.notes, self._name), notes
        self._settle()
        return ruling

    def _with_preview(self, notes: Sequence[Note]) -> list[Note]:
        stack = self.position.state.stack
        # A roll gives its own assessment when it is made.
        choosing = stack and not isinstance(stack[-1], Chance)
        preview = stack[-1].preview(self.position) if choosing else None
        return [*notes, preview] if preview else list(notes)

    def _settle(self) -> None:
        play = self.position
        play.journal.clear()
        play.notes, play.revealed = [], False

    def _abandon(self) -> None:
        self.position.rewind()
        self._settle()

    def _sit(self, position: Play) -> None:
        self.position = position
        self._name = self.rules.namer(position.units)

    def _know(self, side: str) -> None:
        if side not in self.rules.sides and side != CHANCE:
            raise InputError(unknown("side", str(side), self.rules.sides))

    def _table(self, rule: TableRule) -> str:
        return self.rules.rulebook.table(rule)
