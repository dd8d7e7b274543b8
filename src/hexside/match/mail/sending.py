"""Starting a game by mail, and writing its turn files."""

import hashlib
import json
import re
import secrets

from msgspec.structs import replace

from hexside.components.package import BoundRules
from hexside.core.errors import InputError, unknown
from hexside.core.ruling import plain
from hexside.core.state import Secret
from hexside.match.dice import Dice
from hexside.match.game import header_for
from hexside.match.log import is_shared_move
from hexside.match.mail import turnfile
from hexside.match.mail.match import MailMatch
from hexside.match.mail.postbag import FILE
from hexside.match.opening import resume_match
from hexside.match.post import MAX_MESSAGE_LENGTH, Post, Postmark
from hexside.match.record import Entry, Header, Record, read_record

DICE = ("open", "sealed")


def start_by_mail(rules: BoundRules, side: str, dice: str = "open") -> MailMatch:
    if dice not in DICE:
        raise InputError(unknown("kind of dice for mail", dice, DICE))
    seed = Dice(secrets.token_hex(16))
    header = header_for(rules, rules.opening(), seed, "open" if dice == "open" else "sealed")
    match = own_copy(rules, replace(header, mail=seed.seed), side)
    match.attend()
    return match


def own_copy(rules: BoundRules, header: Header, side: str) -> MailMatch:
    if side not in rules.sides:
        raise InputError(unknown("side", side, rules.sides))
    record, own = Record(header), Dice()
    change = {"secrets": {side: plain(Secret(own.key_for(side)))}} if rules.secret_orders else {}
    record.add(Entry(side, change=change, closes="own", private=True, seed=own.seed))
    match = MailMatch(rules, record)
    match.begin()
    return match


def write_turn(match: MailMatch, message: str = "") -> tuple[str, bytes]:
    """Pass the move on, and give the file with its name. Asked again, it gives the same one."""
    if match.side and match.bag.holder == match.side:
        match.attend()
        _pass_the_move(match, message)
    own = [mark for mark, _ in match.bag.files if mark.sender == match.side]
    if not own:
        holder = match.bag.holder
        why = f"You are waiting for the {holder} turn file." if holder else "The game is over."
        raise InputError(why)
    mark, header = own[-1], match.record.header
    # The game and the side were named by whoever began it, and must not lead to another folder.
    game, side = (re.sub(r"[^\w-]+", "-", word)[:60] for word in (header.game, match.side))
    name = f"{game}-{header.mail[:6]}-{mark.number:03}-{side}{turnfile.SUFFIX}"
    return name, turnfile.compose(header, mark, _lines_of(match, mark.number))[1]


def withdrawn(match: MailMatch) -> MailMatch:
    """A new copy, as this one stood before the moves of its last file."""
    files, entries = match.bag.files, match.record.entries
    if not files or files[-1][0].sender != match.side:
        raise InputError("The last turn file is not yours, so there is none to withdraw.")
    began = next(place for place, entry in enumerate(entries) if entry.action)
    kept = files[-2][1] if files[1:] else began
    earlier = resume_match(read_record(match.record.lines[: kept + 2], "The record"))
    assert isinstance(earlier, MailMatch)
    earlier.attend()
    return earlier


def position_digest(match: MailMatch) -> str:
    """Of what every version of the rules keeps in the same form."""
    state = match.position.state
    places = sorted((unit.id, unit.hex) for unit in state.units.values())
    summary = [state.turn, state.rolls, match.to_act, places]
    return hashlib.sha256(json.dumps(summary).encode()).hexdigest()


def _pass_the_move(match: MailMatch, message: str) -> None:
    if match.side in match.wanted:
        raise InputError("It is still for you to act. Write the turn file when you have finished.")
    if len(message) > MAX_MESSAGE_LENGTH:
        raise InputError(f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
    mark = Postmark(
        number=len(match.bag.files) + 1,
        follows=match.bag.last_digest,
        sender=match.side,
        to=match.next_holder,
        rules=turnfile.rules_version(match.rules.package),
        state_format=match.record.state_format,
        position=position_digest(match),
        message=message.encode(errors="replace").decode(),
    )
    digest, _ = turnfile.compose(match.record.header, mark, _lines_of(match, mark.number))
    match.enact(Entry(match.side, FILE, post=Post(postmark=replace(mark, digest=digest))))


def _lines_of(match: MailMatch, number: int) -> list[bytes]:
    record, ends = match.record, [place for _, place in match.bag.files]
    bounds = [-1, *ends, len(record.entries)]
    places = range(bounds[number - 1] + 1, bounds[number])
    moves = [record.lines[at + 1] for at in places if is_shared_move(record.entries[at])]
    return [record.lines[0], *moves] if number == 1 else moves
