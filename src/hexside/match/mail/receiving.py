"""Taking a turn file in. Every move is played again on a copy, so a refusal changes nothing."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from hexside.core import umpire
from hexside.core.action import Action
from hexside.core.errors import InputError, quoted
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, plain, said
from hexside.games import find_package, installed
from hexside.match.game import Game, installed_game
from hexside.match.mail.match import MailMatch
from hexside.match.mail.postbag import FILE, RefusedFile
from hexside.match.mail.sending import DICE, own_copy, position_digest
from hexside.match.mail.turnfile import TurnFile, rules_version
from hexside.match.opening import migrated, rules_of
from hexside.match.patch import apply, difference
from hexside.match.post import Post
from hexside.match.record import FORMAT, Entry
from hexside.match.replies import replies

MOST_DIFFERENCES = 20
"""As many as a player can be asked to read, before accepting them."""

_UPGRADE = "Use one version, and if need be have the sender withdraw the file."
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, RecursionError)


class RulesDiffer(RefusedFile):
    """The sender has another version of the rules, and the receiver may accept its ruling."""


def join_by_mail(file: TurnFile, side: str | None, *, accept: bool = False) -> MailMatch:
    """A new copy, from the first file. With two sides, the one that is left need not be named."""
    header = file.header
    if header is None or file.postmark.number != 1:
        raise RefusedFile(f"this is file {file.postmark.number}. A game is joined from file 1.")
    if (header.format, header.mail) != (FORMAT, file.id) or header.dice not in DICE:
        raise RefusedFile("it does not begin a game by mail.")
    try:
        rules = rules_of(header)
        state = migrated(header.package, header.state, header.state_format)
        if difference(plain(rules.read_state(state)), plain(rules.opening())):
            raise RefusedFile("its set-up is not that of its scenario.")
    except InputError:
        raise
    except _MALFORMED as error:
        raise RefusedFile(f"its components do not make a game ({error!r}).") from None
    free = [each for each in rules.sides if each != file.postmark.sender]
    side = side or (free[0] if len(free) == 1 else "")
    if side not in free:
        raise InputError(f"Choose your side from: {', '.join(free)}.")
    latest = find_package(header.package).state_format
    match = own_copy(rules, replace(header, state=state, state_format=latest), side)
    take_turn(match, file, accept=accept)
    return match


def has_other_components(match: MailMatch, copies: Iterable[Game] = ()) -> bool:
    """Whether the player has this game, but in no copy with these rules, map and counters.

    `copies` are the player's folders. One made from data alone comes whole with its first file.
    """
    rules = match.rules
    own = [game.kit for game in copies if game.id == rules.game]
    if not own and rules.game in installed():
        own = [installed_game(rules.game).kit]
    theirs = plain(replace(rules.kit, origin=""))
    return bool(own) and not any(
        rules.scenario in kit.scenarios
        and plain(replace(kit.only(rules.scenario), origin="")) == theirs
        for kit in own
    )


def take_turn(match: MailMatch, file: TurnFile, *, accept: bool = False) -> bool:
    """False if it had been taken in before. Raises RefusedFile."""
    if not _is_new(match, file):
        return False
    reader, differences = _Reader(match.copy(), file), []
    for number, move in enumerate(file.moves, 1):
        place = f"move {number} ({quoted(move.action)})"
        try:
            if fault := reader.read(move):
                differences.append(f"{place}: {fault}")
        except RefusedFile as refusal:
            raise RefusedFile(f"{place}: {refusal}") from None
        if len(differences) > MOST_DIFFERENCES:
            raise RefusedFile(f"too many of its moves differ. {reader.versions} {_UPGRADE}")
    trial, mark = reader.trial, file.postmark
    if position_digest(trial) != mark.position:
        raise RefusedFile("its moves do not lead to the position that it names.")
    trial.enact(Entry(mark.sender, FILE, post=Post(postmark=mark)))
    try:
        trial.attend()
        trial.show(trial.side)
    except _MALFORMED as error:
        raise RefusedFile(f"the game cannot go on from it ({error!r}).") from None
    if differences and not accept:
        listed = "\n".join(differences)
        raise RulesDiffer(f"{reader.versions} You may accept its rulings on these:\n{listed}")
    match.catch_up(trial)
    return True


def _is_new(match: MailMatch, file: TurnFile) -> bool:
    bag, mark, header = match.bag, file.postmark, match.record.header
    if not match.side:
        raise InputError("This copy only looks on. A player's own takes in turn files.")
    if file.id != header.mail:
        ours = f"{header.game} {header.mail[:6]}"
        raise RefusedFile(
            f"it is from another game ({quoted(file.game)} {file.id[:6]}, not {ours})."
        )
    wanted = len(bag.files) + 1
    if mark.number < wanted:
        if bag.files[mark.number - 1][0].digest == mark.digest:
            return False
        raise RefusedFile(f"it is stale: this game has another file {mark.number} already.")
    if mark.number > wanted:
        raise RefusedFile(f"it is out of order: this is file {mark.number}, and {wanted} is next.")
    if mark.follows != bag.last_digest:
        raise RefusedFile(f"it continues another history than that of your file {wanted - 1}.")
    if mark.sender == match.side:
        raise RefusedFile("it moves for your own side, and this copy did not write it.")
    if bag.files and mark.sender != bag.holder:
        raise RefusedFile(f"the move is not with the side that wrote it, {quoted(mark.sender)}.")
    return True


class _Reader:
    def __init__(self, trial: MailMatch, file: TurnFile) -> None:
        self.trial, self._mark = trial, file.postmark
        ours, theirs = rules_version(trial.rules.package), file.postmark.rules
        self._same_rules = ours == theirs
        self.versions = f"It was written under rules {quoted(theirs)}, and you have {quoted(ours)}."
        self._same_format = self._mark.state_format == trial.record.state_format
        self._replies: Iterator[tuple[str, Action]] | None = None

    def read(self, move: Entry) -> str:
        """Play a move. If another version ruled otherwise, take its word, and say what differs."""
        if move.action == FILE or (move.side == self._mark.sender) == move.standing:
            raise RefusedFile("it is not its sender's to make.")
        if move.seed or move.state_format or "secrets" in move.change:
            raise RefusedFile("it holds what no move does.")
        before = None if self._same_rules else self.trial.copy()
        if fault := self._fault_in(move, before):
            if before is None:
                raise RefusedFile(fault)
            if not self._same_format:
                raise RefusedFile(f"{fault} {self.versions} {_UPGRADE}")
            self._impose(before, move)
        return fault

    def _fault_in(self, move: Entry, before: MailMatch | None) -> str:
        trial = self.trial
        if move.standing:
            self._replies = self._replies or replies(trial, trial.absent(self._mark.sender))
            side, reply = next(self._replies, ("", ""))
            if (side, str(reply)) != (move.side, move.action):
                return "that side's standing orders do not give it."
        else:
            self._replies = None
        try:
            trial.enact(move)
        except IllegalAction as refusal:
            return f"the rules refuse it. {refusal}"
        except _MALFORMED as error:
            raise RefusedFile(f"it cannot be played ({error!r}).") from None
        own = trial.record.entries[-1]
        if own.dice != move.dice and (before is None or self._same_format):
            return f"it gives the dice as {list(move.dice)}, but they fall {list(own.dice)}."
        if own.change != move.change and not self._comes_to_the_same(move, before):
            return "under the rules it has another effect than the file gives it."
        return ""

    def _comes_to_the_same(self, move: Entry, before: MailMatch | None) -> bool:
        """Another version may write one position in other words."""
        if before is None or not self._same_format:
            return before is not None  # The file's digest of the position still has to match.
        state = plain(before.record.state)
        apply(state, move.change)
        try:
            theirs = umpire.resume(before.rules, state).state
        except (*_MALFORMED, msgspec.ValidationError):
            return False
        return _public(theirs) == _public(self.trial.position.state)

    def _impose(self, before: MailMatch, move: Entry) -> None:
        words = "Accepted as the sender's version of the rules, {version}, ruled on it."
        rule = before.rules.rulebook.table(TableRule.MAIL)
        mark = said(words, rule, version=self._mark.rules, override=True)
        try:
            before.impose(replace(move, notes=(*move.notes, mark)))
        except (*_MALFORMED, msgspec.ValidationError) as error:
            raise RefusedFile(f"its effect is no position under your rules ({error}).") from None
        self.trial, self._replies = before, None


def _public(state: Any) -> object:
    return plain(replace(state, secrets={}))
