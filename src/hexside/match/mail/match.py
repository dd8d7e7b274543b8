"""One player's copy of a game by mail. It plays the others' moves under the same rules."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import msgspec

from hexside.components.package import BoundRules
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted
from hexside.core.orders import SEND, Unsealing, WriteOrders
from hexside.core.override import OVERRIDE
from hexside.core.resignation import RESIGN
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, Note, Refused, Ruling, objection, plain, said
from hexside.core.state import CHANCE
from hexside.core.step import Chance
from hexside.core.view import View
from hexside.match.dice import Dice
from hexside.match.mail import sealed, seals
from hexside.match.mail.postbag import FILE, JOIN, LINK, OPEN, STANDING, Postbag, RefusedFile
from hexside.match.match import Match
from hexside.match.patch import difference
from hexside.match.post import Post
from hexside.match.record import Entry, Record
from hexside.match.replies import StandingOrders

_SKIP = Action(OVERRIDE, words=("skip",))


class MailMatch(Match):
    """Its record's `seed` is this player's own secret, the source of links and salts."""

    def __init__(self, rules: BoundRules, record: Record) -> None:
        super().__init__(rules, record)
        self.side = next((entry.side for entry in record.entries if entry.seed), "")
        """Empty in a copy that only looks on."""
        self._pick = Dice(record.header.mail).pick if record.header.dice == "open" else None
        self._bag = Postbag(rules.sides)
        self._incoming: Entry | None = None

    @property
    def bag(self) -> Postbag:
        return self._bag.up_to_date(self.record)

    @property
    def wanted(self) -> list[str]:
        """The sides without which the game cannot go on."""
        if CHANCE not in self.to_act:
            return self.to_act
        # A link must not be shown to a side that has yet to commit to its own.
        unjoined = [side for side in self.sides if side not in self.bag.links]
        return unjoined or [side for side in self.sides if side not in self.bag.linked]

    @property
    def next_holder(self) -> str:
        after = self.sides.index(self.bag.holder) + 1
        return next((s for s in self.sides[after:] + self.sides[:after] if s in self.wanted), "")

    def copy(self) -> Self:
        copy = super().copy()
        copy._bag = self._bag.copy()
        return copy

    # This player's part

    def legal_actions(self, side: str) -> list[Action]:
        actions = super().legal_actions(side)
        return [] if self._objection(side, "") else actions

    def view(self, side: str | None = None) -> View:
        view = super().view(side)
        view.legal_actions = self.legal_actions(side) if side else []
        return view

    def can_undo(self, side: str) -> bool:
        return super().can_undo(side) and (bool(self._incoming) or not self._objection(side, ""))

    def check(self, side: str, action: Action | str) -> Ruling:
        self._know(side)
        fault = self._objection(side, str(action))
        return Ruling(False, [fault], name=self._name) if fault else super().check(side, action)

    def play(self, side: str, action: Action | str) -> Ruling:
        self._know(side)
        if fault := self._objection(side, str(action)):
            raise IllegalAction(Ruling(False, [fault], name=self._name))
        ruling, known = super().play(side, action), len(self.record.entries)
        self.attend()
        later = [note for e in self.record.entries[known:] for note in (*e.notes, *e.events)]
        return Ruling(True, ruling.notes, [*ruling.sequel, *later], self._name)

    def give_standing_orders(self, orders: StandingOrders) -> None:
        if self.bag.holder != self.side:
            raise InputError("Standing orders go with your turn file. Give them when it is due.")
        if orders != self.bag.standing.get(self.side, StandingOrders()):
            self.enact(Entry(self.side, STANDING, post=Post(standing=orders)))

    def attend(self) -> None:
        """Do all that falls to this copy and takes no decision."""
        while self.side and self.bag.holder in (self.side, "") and not self.result:
            known = len(self.record.entries)
            if duty := self._duty():
                self.enact(duty)
            else:
                self.reply_for(self.absent(self.side))
            if len(self.record.entries) == known:
                return

    def absent(self, present: str) -> dict[str, StandingOrders]:
        others = [side for side in self.sides if side != present]
        return {side: self.bag.standing.get(side, StandingOrders()) for side in others}

    def particulars(self, side: str | None) -> dict[str, Any]:
        bag = self.bag
        holds = bool(self.side) and bag.holder == self.side
        shown = super().particulars(side)
        shown["mail"] = {
            "id": self.record.header.mail,
            "side": self.side or None,
            "holder": bag.holder or None,
            "files": len(bag.files),
            "written": bool(bag.files) and bag.files[-1][0].sender == self.side,
            "ready": holds and self.side not in self.wanted,
            "wanted": self.wanted,
            "standing": {s: plain(orders) for s, orders in self.absent("").items()},
        }
        if self._objection(side or self.side, ""):
            shown |= {"legal_actions": {side: []} if side else {}, "actions": [], "ready": []}
        return shown

    def _duty(self) -> Entry | None:
        side, secret = self.side, self.record.seed
        if side not in self.bag.links:
            return Entry(side, JOIN, post=Post(link=sealed.link(secret, 0)))
        if side in self.wanted and CHANCE in self.to_act:
            return Entry(side, LINK, post=Post(link=sealed.link(secret, self.bag.rounds + 1)))
        if side in self.wanted and self._is_frozen():
            return Entry(side, OPEN, post=Post(opened=seals.openings(self.position, side)))
        return None

    def _objection(self, side: str, action: str) -> Note | None:
        rule, holder = self._table(TableRule.MAIL), self.bag.holder
        if self.result:
            return None
        if side != self.side:
            return objection("This copy plays only the {side:name} side.", rule, side=self.side)
        if holder != side:
            return objection("You are waiting for the {side:name} turn file.", rule, side=holder)
        if self._is_frozen() and action.strip().lower() != RESIGN:
            return objection("Nothing more can be done until you send your turn file.", rule)
        return None

    def _is_frozen(self) -> bool:
        stack = self.position.state.stack
        return bool(stack) and isinstance(stack[-1], Chance | Unsealing)

    # Any player's part

    def enact(self, move: Entry) -> None:
        """Play a line of the shared history. Raises RefusedFile or IllegalAction."""
        side, bag = move.side, self.bag
        if side not in self.sides or move.private:
            raise RefusedFile(f"{quoted(side)} has no such move.")
        if not move.standing and (side in bag.links) == (move.action == JOIN):
            raise RefusedFile("a side must join once, before all else.")
        if bag.links and not move.standing and side != bag.holder:
            raise RefusedFile("it moves for another side.")
        if move.post is not None:
            self._enact_post(side, move.action, move.post)
            return
        if self._is_frozen() and move.action != RESIGN:
            raise RefusedFile("it acts while a sealed roll or sealed orders are waiting.")
        self._incoming = move
        try:
            if move.standing:
                self._play_by_standing_order(side, move.action)
            else:
                super().play(side, move.action)
        finally:
            self._incoming = None

    def impose(self, move: Entry) -> None:
        """Write another's move as that copy ruled on it."""
        if move.action == OPEN and move.post:
            self._learn(move.side, move.post)
        self._impose(move)

    def _apply(self, side: str, action: Action) -> None:
        play, move = self.position, self._incoming
        step = play.state.stack[-1] if play.state.stack else None
        if isinstance(step, WriteOrders) and action == _SKIP:
            words = "By mail the orders cannot be skipped, but they can be sent empty."
            raise Refused(objection(words, self._table(TableRule.MAIL)))
        if not isinstance(step, WriteOrders) or action.verb not in self.rules.verbs:
            super()._apply(side, action)
            return
        if move is None or side not in self.to_act:
            super()._apply(side, action)
        elif action == SEND:
            step.lodge(play, side, seals.seals_sent(play, step, move))
        else:
            raise Refused(objection("Orders are written in secret.", self._table(TableRule.MAIL)))
        if not step.sides(play):
            play.push(Unsealing(self.rules.sides))

    def _enact_post(self, side: str, kind: str, post: Post) -> None:
        duties: dict[str, Callable[[str, Post], Sequence[Note]]] = {
            JOIN: self._join,
            LINK: self._link,
            OPEN: self._open,
            STANDING: self._stand,
            FILE: self._file_away,
        }
        if kind not in duties:
            raise RefusedFile(f"{quoted(kind)} is no move of a game by mail.")
        dice = self._pick
        try:
            with self._acting():
                notes = duties[kind](side, post)
                self.position.notes += notes
                self.position.revealed = True
                self._carry_on(side, kind, post=post)
        finally:
            self._pick = dice

    def _join(self, side: str, post: Post) -> Sequence[Note]:
        if not post.link:
            raise RefusedFile("it joins with no commitment.")
        words = "The {side:name} side joins the game, which has {dice} dice."
        return [said(words, self._table(TableRule.MAIL), side=side, dice=self.record.header.dice)]

    def _link(self, side: str, post: Post) -> Sequence[Note]:
        bag = self.bag
        if CHANCE not in self.to_act or side not in self.wanted or len(bag.links) < len(self.sides):
            raise RefusedFile("it gives a link where none is due.")
        if not post.link or not sealed.follows(post.link, bag.links[side]):
            raise RefusedFile("its link is not the next of the chain that its side committed to.")
        if self.wanted == [side]:
            links = bag.links | {side: post.link}
            self._pick = sealed.sealed_dice(bag.history, map(links.__getitem__, self.sides)).pick
        return []

    def _open(self, side: str, post: Post) -> Sequence[Note]:
        play = self.position
        if side not in self.to_act or not isinstance(play.state.stack[-1], Unsealing):
            raise RefusedFile("it opens orders where none are due.")
        self._learn(side, post)
        if waiting := tuple(other for other in self.to_act if other != side):
            self.position.revise(waiting=waiting)
        else:
            self.position.finish()
        return []

    def _learn(self, side: str, post: Post) -> None:
        if side != self.side:
            play = self.position
            secret = seals.opened_secret(play, play.state.stack[-2], side, post.opened)
            change = difference(self.record.state["secrets"].get(side, {}), plain(secret))
            self._impose(
                Entry(side, change={"secrets": {side: change}}, closes="own", private=True)
            )

    def _stand(self, side: str, post: Post) -> Sequence[Note]:
        orders = msgspec.structs.asdict(post.standing or StandingOrders())
        words = (
            "Standing orders of the {side:name} side: losses {losses}, retreats {retreats}, "
            "reactions {reactions}, steps with no choice {no_choice}."
        )
        return [said(words, self._table(TableRule.MAIL), side=side, **orders)]

    def _file_away(self, side: str, post: Post) -> Sequence[Note]:
        mark, bag = post.postmark, self.bag
        if side in self.wanted:
            raise RefusedFile("it ends while its own side has yet to act.")
        expected = len(bag.files) + 1, bag.last_digest, side, self.next_holder
        if not mark or (mark.number, mark.follows, mark.sender, mark.to) != expected:
            raise RefusedFile("it does not pass the move on as the position requires.")
        words = "Turn file {number}, from the {side:name} side" + (
            ": {message}" if mark.message else "."
        )
        rule = self._table(TableRule.MAIL)
        return [said(words, rule, number=mark.number, side=side, message=mark.message)]
