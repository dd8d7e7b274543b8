"""Sealed dice. Each player's links are a hash chain, given out from its far end.

The first link is the commitment. Each later one is checked by hashing it, and cannot be told
from those before. A roll takes one link from every player, so no player can foresee or choose it.
"""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache

from hexside.core.errors import InputError
from hexside.match.dice import Dice

LINKS = 2**16
_STRIDE = 2**8


def link(secret: str, number: int) -> str:
    if number >= LINKS:
        raise InputError(f"Sealed dice last for {LINKS - 1} rolls, and this game has used them up.")
    stride, steps = divmod(LINKS - 1 - number, _STRIDE)
    return _hashed(_milestones(secret)[stride], steps).hex()


def follows(new: str, last: str) -> bool:
    return hmac.compare_digest(_hashed(bytes.fromhex(new), 1).hex(), last)


def sealed_dice(history: str, links: Iterable[str]) -> Dice:
    return Dice(hashlib.sha256("".join((history, *links)).encode()).hexdigest())


@lru_cache(maxsize=64)
def _milestones(secret: str) -> list[bytes]:
    milestones = [hmac.digest(secret.encode(), b"chain", "sha256")]
    while len(milestones) < LINKS // _STRIDE:
        milestones.append(_hashed(milestones[-1], _STRIDE))
    return milestones


def _hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = hashlib.sha256(value).digest()
    return value
