"""Routes that play actions. A request that is stale, or sent again, does not act."""

import hashlib
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from hexside.core.errors import InputError
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, Ruling, objection
from hexside.core.state import CHANCE
from hexside.web.answers import Wanted, answer_to
from hexside.web.forced import take_forced
from hexside.web.messages import json, parse
from hexside.web.opponents import answer_proposal
from hexside.web.rooms import Count
from hexside.web.seating import ONLOOKER, Visit, for_seats, require_a_side
from hexside.web.shelf import shelf_of
from hexside.web.store import Receipt, Store

MAX_KEY_LENGTH = 100


class Move(Struct, forbid_unknown_fields=True):
    action: str
    version: Count | None = None
    """Of the position in which the action was chosen."""


class Click(Wanted, forbid_unknown_fields=True):
    actions: tuple[str, ...] = ()
    version: Count | None = None


class Outcome(Struct):
    played: int = 0
    ruling: dict[str, Any] | None = None
    """On the last action that was tried."""

    @property
    def refusal(self) -> dict[str, Any] | None:
        return self.ruling if self.ruling and not self.ruling["legal"] else None


def routes(store: Store) -> list[Route]:
    post = partial(for_seats, store, "POST")
    return [
        post("/actions", partial(_act, store)),
        post("/play", partial(_play, store)),
        post("/checks", _check),
    ]


def reply_for_the_absent(visit: Visit, present: str) -> None:
    if visit.room.distance:
        visit.match.reply_for(visit.room.absent(present))


def _act(store: Store, visit: Visit) -> Response:
    move = parse(visit.body, Move)
    outcome = _once(store, visit, [move.action], move.version)
    return json(outcome.ruling, 409 if outcome.refusal else 200)


def _play(store: Store, visit: Visit) -> Response:
    click, match = parse(visit.body, Click), visit.match
    outcome = _once(store, visit, click.actions, click.version) if click.actions else Outcome()
    taken = []
    while click.forced and not outcome.refusal and (more := take_forced(match, visit.side)):
        taken += more
        known = len(match.record.lines)
        reply_for_the_absent(visit, visit.side)
        if len(match.record.lines) == known:
            break
    answer = answer_to(match, visit.side, click, visit.room.players, taken, shelf_of(visit.request))
    answer |= {"played": outcome.played, "refusal": outcome.refusal}
    return json(answer, 409 if outcome.refusal else 200)


def _check(visit: Visit) -> Response:
    action = parse(visit.body, Move).action
    return json(visit.match.check(_actor(visit, action), action).describe())


def _once(store: Store, visit: Visit, actions: Sequence[str], version: int | None) -> Outcome:
    require_a_side(visit.seat)
    key = visit.request.headers.get("idempotency-key", "")
    if not key:
        return _carry_out(visit, actions, version)
    if len(key) > MAX_KEY_LENGTH:
        raise InputError(f"An Idempotency-Key has at most {MAX_KEY_LENGTH} characters.")
    asked = hashlib.sha256(msgspec.json.encode([actions, version])).hexdigest()
    if receipt := store.receipt(visit.room.key, visit.seat, key):
        if receipt.request != asked:
            raise HTTPException(422, "That Idempotency-Key has been used for another request.")
        return msgspec.json.decode(receipt.answer, type=Outcome)
    outcome = _carry_out(visit, actions, version)
    store.keep_receipt(
        visit.room.key, Receipt(visit.seat, key, asked, msgspec.json.encode(outcome))
    )
    return outcome


def _carry_out(visit: Visit, actions: Sequence[str], version: int | None) -> Outcome:
    match, played = visit.match, 0
    if version is not None and not match.is_current(visit.side, version):
        words = "The game has moved on since you last saw it, so nothing was done."
        note = objection(words, match.rules.rulebook.table(TableRule.TURN), stale=True)
        return Outcome(0, Ruling(False, [note]).describe())
    try:
        for action in actions:
            ruling = match.play(_actor(visit, action), action)
            played += 1
            answer_proposal(match, visit.room)
            reply_for_the_absent(visit, visit.side)
    except IllegalAction as refusal:
        ruling = refusal.ruling
    return Outcome(played, ruling.describe())


def _actor(visit: Visit, action: str) -> str:
    """Where dice are typed in, any seat may type them."""
    require_a_side(visit.seat)
    verbs = {offer.verb for offer in visit.match.legal_actions(CHANCE)}
    if verbs.intersection(action.lower().split()[:1]):
        return CHANCE
    if visit.side == ONLOOKER:
        raise InputError("The computer plays this side. Take it back before you act for it.")
    return visit.side
