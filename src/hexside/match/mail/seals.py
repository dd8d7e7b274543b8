"""Secret orders by mail: opening one's own seals, and checking what another has opened."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from hexside.core.action import MAX_ACTION_LENGTH
from hexside.core.errors import quoted
from hexside.core.orders import WriteOrders, commitment, salt_of, under_seal
from hexside.core.state import Order, Seal, Secret
from hexside.core.umpire import Play
from hexside.match.mail.postbag import RefusedFile
from hexside.match.post import Opening
from hexside.match.record import Entry


def seals_sent(play: Play, step: WriteOrders[Play], move: Entry) -> list[Seal]:
    """Those that another side's `send` adds."""
    try:
        seals = msgspec.convert(move.change.get("seals"), list[Seal])
    except msgspec.ValidationError:
        seals = []
    sent = [seal for seal in seals if (seal.side, seal.written) == (move.side, play.turn)]
    if [seal.due - play.turn for seal in sent] != list(range(step.turns_ahead + 1)):
        raise RefusedFile("the orders lack one seal for each time of revealing.")
    return sent


def openings(play: Play, side: str) -> tuple[Opening, ...]:
    secret, turn = play.state.secrets[side], play.turn
    return tuple(
        Opening(w, salt_of(secret, w, turn).hex(), tuple(under_seal(secret, w, turn)))
        for w in (seal.written for seal in _due(play, side))
    )


def opened_secret(
    play: Play, step: WriteOrders[Play], side: str, opened: Sequence[Opening]
) -> Secret:
    """All that this copy learns of a side's orders. The game checks them again as they act."""
    promised = [(seal.written, seal.digest) for seal in _due(play, side)]
    shown = [(o.written, commitment(bytes.fromhex(o.salt), o.orders)) for o in opened]
    if shown != promised:
        raise RefusedFile("the orders that it opens are not those that were sealed.")
    orders = [Order(action, o.written, play.turn) for o in opened for action in o.orders]
    times = Counter((order.written, order.action.unit) for order in orders)
    for order in orders:
        if times[order.written, order.action.unit] > 1 or not _is_order(play, step, side, order):
            raise RefusedFile(f"{quoted(order.action)} is no order that its side could write.")
    return Secret(orders=tuple(orders))


def _due(play: Play, side: str) -> list[Seal]:
    return [seal for seal in play.state.seals if (seal.side, seal.due) == (side, play.turn)]


def _is_order(play: Play, step: WriteOrders[Play], side: str, order: Order) -> bool:
    action, unit = order.action, play.units.get(order.action.unit)
    # A seal covers the text, so the text must stand for this order and no other.
    parts = [part for part in (action.verb, action.unit, action.hex) if part] + [*action.words]
    return (
        str(action).split() == parts
        and len(str(action)) <= MAX_ACTION_LENGTH
        and unit is not None
        and unit.side == side
        and (not action.hex or action.hex in play.board)
        and step.could_have_written(play, order)
    )
