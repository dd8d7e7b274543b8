"""Secret orders: drafted in private, sealed when sent, and revealed when due."""

import hashlib
import hmac
from bisect import insort
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, ClassVar

from msgspec.structs import replace

from hexside.core.action import Action, Unreadable, read_action
from hexside.core.display import Prompt
from hexside.core.position import Position
from hexside.core.ruling import Refused, objection
from hexside.core.state import Order, Seal, Secret
from hexside.core.step import Effect, P, Step, verb, verbs_of

SEND = Action("send")

_NO_SECRET = Secret()
_IN_ORDER = attrgetter("written", "action.unit")


class WriteOrders(Step[P], frozen=True):
    """All sides write at once, one order a unit. A game adds the verbs that call `draft`."""

    is_phase: ClassVar[bool] = True
    turns_ahead: ClassVar[int] = 0
    """The furthest ahead that an order can be written."""

    def sides(self, play: P) -> Sequence[str]:
        # It is asked several times for each action.
        due, turn = [*play.setting.sides], play.state.turn
        for sealed in play.state.seals:
            if sealed.written == turn and sealed.side in due:
                due.remove(sealed.side)
        return due

    def proceed(self, play: P) -> bool:
        if self.sides(play):
            return False
        play.finish()
        return True

    def offers(self, play: P, side: str) -> list[Action]:
        return [SEND, *(Action("erase", order.action.unit) for order in drafts(play, side))]

    def could_have_written(self, play: P, order: Order) -> bool:
        """Whether an order that came by mail has a form that the verbs give, legal or not."""
        word, *words = str(order.action).split()
        try:
            usage = verbs_of(type(self))[word].usage
            return read_action(usage, words, play.units, play.board) == order.action
        except (KeyError, Unreadable):
            return False

    def draft(self, play: P, side: str, action: Action, ahead: int = 0) -> None:
        self._rewrite(play, side, action.unit, Order(action, play.turn, play.turn + ahead))

    def choose(self, play: P, side: str, *selected: str) -> None:
        """Keep what has been chosen so far of an order that takes several actions to write."""
        play.set_secret(side, replace(play.state.secrets[side], selected=selected))

    def require_no_selection(self, play: P, side: str) -> None:
        if selected := secret_of(play, side).selected:
            words = "{unit:name} is selected: give it an order or deselect it first."
            raise Refused(objection(words, self.rule, unit=selected[0]))

    @verb("erase UNIT", "Erase the order", Effect.DROPS_ONE)
    def erase(self, play: P, side: str, action: Action) -> None:
        self.require_no_selection(play, side)
        if all(order.action.unit != action.unit for order in drafts(play, side)):
            words = "You have written no order for {unit:name} this turn."
            raise Refused(objection(words, self.rule, unit=action.unit))
        self._rewrite(play, side, action.unit)
        play.note("The order for {unit:name} is erased.", self.rule, unit=action.unit)

    @verb("send", "Send the orders")
    def send(self, play: P, side: str, action: Action) -> None:
        self.require_no_selection(play, side)
        # One seal for each time of revealing, even if empty, so that their number tells nothing.
        secret = play.state.secrets[side]
        times = range(play.turn, play.turn + self.turns_ahead + 1)
        self.lodge(play, side, [seal(secret, side, play.turn, due) for due in times])

    def lodge(self, play: P, side: str, sent: Sequence[Seal]) -> None:
        """Take a side's seals, which by mail are all that this copy knows of its orders."""
        seals, sides = [*play.state.seals, *sent], play.setting.sides
        play.set_seals(sorted(seals, key=lambda s: (s.written, sides.index(s.side), s.due)))
        play.note("The {side:name} orders are sent.", self.rule, side=side)

    def _rewrite(self, play: P, side: str, unit: str, *new: Order) -> None:
        secret, turn = play.state.secrets[side], play.state.turn
        orders = [
            order
            for order in secret.orders
            if order.due >= turn and (order.written != turn or order.action.unit != unit)
        ]
        for order in new:
            insort(orders, order, key=_IN_ORDER)
        play.set_secret(side, replace(secret, orders=tuple(orders), selected=()))


class Unsealing(Step[Position[Any, Any]], frozen=True, tag="unsealing"):
    """By mail, all have sent, and each must now open the seals that are due."""

    waiting: tuple[str, ...]

    def sides(self, play: Position[Any, Any]) -> Sequence[str]:
        return self.waiting

    def prompt(self, play: Position[Any, Any], side: str) -> Prompt:
        text = "All orders are sealed. They are opened with each player's next turn file."
        return Prompt(title="Sealed orders", text=text)


def secret_of(play: Position[Any, Any], side: str) -> Secret:
    """Empty if this copy of the game does not hold it."""
    return play.state.secrets.get(side, _NO_SECRET)


def drafts(play: Position[Any, Any], side: str) -> list[Order]:
    turn = play.turn
    return [order for order in secret_of(play, side).orders if order.written == turn]


def seal(secret: Secret, side: str, written: int, due: int) -> Seal:
    digest = commitment(salt_of(secret, written, due), under_seal(secret, written, due))
    return Seal(side, written, due, digest)


def salt_of(secret: Secret, written: int, due: int) -> bytes:
    return hmac.digest(secret.key.encode(), f"{written}/{due}".encode(), "sha256")


def commitment(salt: bytes, orders: Sequence[Action]) -> str:
    return hashlib.sha256(salt + "\n".join(map(str, orders)).encode()).hexdigest()


def reveal(play: Position[Any, Any]) -> list[tuple[str, Action]]:
    """Open the seals due this turn. The game must check each order again before it acts on it."""
    opened = []
    for sealed in play.state.seals:
        if sealed.due == play.turn:
            secret = play.state.secrets[sealed.side]
            # Orders that came by mail have no key here, and were checked as they came.
            if secret.key and seal(secret, sealed.side, sealed.written, sealed.due) != sealed:
                raise ValueError(f"the {sealed.side} orders are not those that were sealed")
            opened += [(sealed.side, a) for a in under_seal(secret, sealed.written, sealed.due)]
    play.set_seals(sealed for sealed in play.state.seals if sealed.due > play.turn)
    play.revealed = True
    return sorted(opened, key=lambda order: order[1].unit)


def under_seal(secret: Secret, written: int, due: int) -> list[Action]:
    return [order.action for order in secret.orders if (order.written, order.due) == (written, due)]
