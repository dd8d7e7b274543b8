"""Hit numbers, and the dice of one fire."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from math import comb
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Chart, Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, counted, limit, objection
from hexside.core.step import Roll, Stake, verb
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.position import Play, objections_to_shooting
from hexside.games.ss_panzer.units import Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally

ARTILLERY_HIT_NUMBER = 3
ARTILLERY_AGAINST_VEHICLES = -2
RESULTS = ("miss", "suppressed", "step-loss")
"""By the number of hits: none, one, and two or more."""


class Kind(StrEnum):
    AIMED = "aimed"
    MOVING = "moving"
    CROSSFIRE = "crossfire"
    ZONE = "zone"
    ZONE_LEFT = "zone-left"
    ENTRY = "entry"
    CLOSE = "close"
    SUPPORT = "support"


ZONE_DICE = {Kind.ZONE: 1, Kind.ZONE_LEFT: 2}
_BY_RANGE = (Kind.AIMED, Kind.MOVING, Kind.ENTRY)

_WORDS = {
    Kind.AIMED: ("{firer:name} fires at {target:name}", Clause.FIRE),
    Kind.MOVING: ("{firer:name} moves and fires at {target:name}", Clause.FIRE),
    Kind.CROSSFIRE: ("{firer:name} joins the crossfire on {target:name}", Clause.CROSSFIRE),
    Kind.ZONE: ("{firer:name} fires as {target:name} moves next to it", Clause.ZONE_FIRE),
    Kind.ZONE_LEFT: (
        "{firer:name} fires as {target:name} goes from zone to zone",
        Clause.ZONE_TO_ZONE,
    ),
    Kind.ENTRY: ("{firer:name} makes entry fire at {target:name}", Clause.ENTRY_FIRE),
    Kind.CLOSE: ("{firer:name} fires at {target:name} in close combat", Clause.CLOSE_FIRE),
    Kind.SUPPORT: ("{firer:name} strikes {target:name}", Clause.SUPPORT),
}


class Shot(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    firer: str
    target: str
    origin: Hex = ""
    """For entry fire: the hex that the target came from."""
    hit_on: int = 0
    result: str = ""
    """Either of these two is set only by an override."""

    def dice(self, play: Play) -> int:
        return ZONE_DICE.get(self.kind) or play.units[self.firer].dice


def objections_to_target(play: Play, side: str, target: Unit) -> Iterator[Note]:
    if target.side == side or not target.hex:
        yield objection("{unit:name} is not an enemy on the map.", Clause.FIRE, unit=target.id)
    if play.is_close_combat(target.hex):
        yield objection("Nobody fires into a close combat.", Clause.NO_FIRE_IN_OR_OUT)


def objections_to_firing(play: Play, firer: Unit, target: Unit) -> Iterator[Note]:
    yield from objections_to_shooting(play, firer)
    yield from objections_to_target(play, firer.side, target)
    if play.board.distance(firer.hex, target.hex) > firer.range:
        words = "{target:name} is beyond the range of {unit:name}, which is {range}."
        yield limit(words, Clause.FIRE, target=target.id, unit=firer.id, range=firer.range)
    yield from objections_to_seeing(play, firer, target.hex)


def objections_to_seeing(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    if not play.terrain.sees(unit.hex, where):
        yield limit("{unit:name} cannot see {hex:name}.", Clause.SIGHT, unit=unit.id, hex=where)


def hit_number(play: Play, shot: Shot) -> Tally:
    firer, target, numbers, tally = (
        play.units[shot.firer],
        play.units[shot.target],
        play.numbers.fire,
        Tally(),
    )
    if firer.type is Type.ARTILLERY:
        tally.add(ARTILLERY_HIT_NUMBER, "Artillery", Clause.ARTILLERY_HITS)
        if target.is_vehicle:
            tally.add(ARTILLERY_AGAINST_VEHICLES, "Against a vehicle", Clause.ARTILLERY_HITS)
    elif target.is_vehicle:
        tally.add(firer.anti_tank, "Anti-tank value")
        tally.add(-target.armour, "Armour")
    else:
        tally.add(firer.anti_personnel, "Anti-personnel value")
    if shot.kind is Kind.CLOSE:
        if target.is_vehicle and firer.type in (Type.INFANTRY, Type.AIRBORNE):
            tally.add(numbers.close_infantry, "Infantry against a vehicle", Clause.WHO_IS_INFANTRY)
        elif target.is_vehicle and not firer.is_vehicle:
            tally.remark("It does not count as infantry", Clause.WHO_IS_INFANTRY)
    elif shot.kind is Kind.ENTRY:
        cover = play.terrain.cover(target, shot.origin)
        tally.add(
            -cover, f"Cover in {shot.origin}, where it came from", Clause.ENTRY_FIRE_AS_ADJACENT
        )
    elif cover := play.terrain.cover(target, target.hex):
        tally.add(-cover, "Cover", Clause.FIRE)
    if shot.kind in _BY_RANGE and (
        play.board.distance(firer.hex, shot.origin or target.hex) > play.kill_range(firer)
    ):
        tally.add(-numbers.long_range, "Beyond the kill zone", Clause.KILL_ZONES)
    if shot.kind is Kind.MOVING:
        tally.add(-numbers.moving, "Move & Fire", Clause.FIRE)
    if shot.kind is Kind.CROSSFIRE:
        tally.add(numbers.crossfire, "Crossfire", Clause.KILL_ZONES)
    if tally.total < 1:
        tally.scale(lambda _: 1, "A 1 always hits", Clause.DICE_AND_HITS)
    elif tally.total > numbers.best:
        tally.scale(lambda _: numbers.best, "The best hit number", Clause.FIRE)
    return tally


@cache
def chances(dice: int, hit_on: int) -> Mapping[str, int]:
    """How many of the 6 ** dice throws give each result."""
    exactly = [
        comb(dice, hits) * hit_on**hits * (6 - hit_on) ** (dice - hits) for hits in range(dice + 1)
    ]
    return dict(zip(RESULTS, (exactly[0], sum(exactly[1:2]), sum(exactly[2:])), strict=True))


@cache
def hit_chart(hit_on: int = 0) -> Chart:
    """Per cent for suppression only and for a step loss, with a hit number's column lit."""

    def cell(dice: int, number: int) -> str:
        odds = chances(dice, number)
        return " / ".join(f"{100 * odds[result] / 6**dice:.0f}" for result in RESULTS[1:])

    numbers = range(1, max(5, hit_on) + 1)
    rows = [(str(dice), *(cell(dice, number) for number in numbers)) for dice in (1, 2, 3)]
    return Chart((("Dice", *map(str, numbers)), *rows), hit_on or None)


def chart_for(play: Play, *shots: Shot) -> Chart:
    """No column is lit if the shots differ in their hit numbers."""
    numbers = {shot.hit_on or hit_number(play, shot).total for shot in shots}
    return hit_chart(numbers.pop() if len(numbers) == 1 else 0)


def _can_suppress(play: Play, shot: Shot) -> bool:
    """In a close combat that is under way, suppression has no effect."""
    stray = shot.kind is Kind.SUPPORT and play.is_close_combat(play.units[shot.target].hex)
    return not stray and shot.kind is not Kind.CLOSE


def assess(play: Play, shot: Shot) -> Note:
    tally, dice, (words, clause) = hit_number(play, shot), shot.dice(play), _WORDS[shot.kind]
    hit_on = shot.hit_on or tally.total
    firer, target = play.units[shot.firer], play.units[shot.target]
    facts = {"firer": firer.id, "target": target.id, "origin": firer.hex, "hex": target.hex}
    counts = dict(chances(dice, hit_on))
    if not _can_suppress(play, shot):
        counts |= {"miss": counts["miss"] + counts["suppressed"], "suppressed": 0}
    odds = {"dice": dice, "hit_on": hit_on, "chances": counts, "throws": 6**dice}
    words += f": {counted(dice, 'die', 'dice')}, hitting on {{hit_on}} or less."
    return Note(words, (clause,), facts | odds, tuple(tally.items))


def overruled(shot: Shot, what: str, value: str) -> Shot:
    """The game has no columns; the hit number takes their place."""
    choices = RESULTS if what == "result" else tuple("123456")
    if value not in choices:
        raise InputError(unknown("result" if what == "result" else "hit number", value, choices))
    return replace(shot, result=value) if what == "result" else replace(shot, hit_on=int(value))


class Fire(Roll[Play], frozen=True, tag="fire"):
    """One fire, a die at a time. Its hits are its own: nothing carries over to another."""

    rule: ClassVar[str] = Clause.DICE_AND_HITS
    shot: Shot
    thrown: tuple[int, ...] = ()

    def proceed(self, play: Play) -> bool:
        shot, firer = self.shot, play.units[self.shot.firer]
        if not play.units[shot.target].hex or not (firer.hex or firer.off_map):
            play.finish()
            if shot.kind is Kind.CROSSFIRE:
                words = "The target is gone, and {unit:name} cannot fire at another."
                play.note(words, Clause.CROSSFIRE, unit=firer.id)
        elif shot.result:
            play.finish()
            rule = play.setting.rulebook.table(TableRule.OVERRIDE)
            play.note("By override, the result is: {result}.", rule, result=shot.result)
            _suffer(play, shot, RESULTS.index(shot.result))
        elif len(self.thrown) == shot.dice(play):
            play.finish()
            self._count_hits(play)
        else:
            return False
        return True

    def preview(self, play: Play) -> Note:
        return assess(play, self.shot)

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Roll die {len(self.thrown) + 1} of {self.shot.dice(play)}."
        return Prompt(
            title="Fire",
            text=text,
            chosen=(self.shot.firer,),
            target=play.units[self.shot.target].hex,
            chart=chart_for(play, self.shot),
        )

    def stake(self, play: Play) -> Stake | None:
        side = play.units[self.shot.firer].side
        astray = play.units[self.shot.target].side == side
        return None if astray else Stake(side, "Fire", high_is_good=False)

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(shot=overruled(self.shot, what, value))

    def settle(self, play: Play, outcome: str) -> None:
        if not self.thrown:
            play.notes.append(self.preview(play))
        play.count_roll()
        play.revise(thrown=(*self.thrown, int(outcome)))

    @verb("roll DIE")
    def roll(self, play: Play, side: str, action: Action) -> None:
        self._typed(play, action)
        play.note("Rolled {die}.", self.rule, die=int(action.words[0]))

    def _count_hits(self, play: Play) -> None:
        hit_on = self.shot.hit_on or hit_number(play, self.shot).total
        hits = sum(die <= hit_on for die in self.thrown)
        result = RESULTS[min(hits, 2)]
        if hits == 1 and not _can_suppress(play, self.shot):
            result = RESULTS[0]
        words = (
            f"Rolled {{thrown}}: {counted(hits, 'hit') if hits else 'no hit'} on {{target:name}}."
        )
        play.note(
            words, self.rule, thrown=self.thrown, hits=hits, result=result, target=self.shot.target
        )
        _suffer(play, self.shot, hits)


def _suffer(play: Play, shot: Shot, hits: int) -> None:
    target = play.units[shot.target]
    if not hits:
        return
    if shot.kind is Kind.CLOSE:
        if hits > 1:
            play.track(losses=(*play.tracks.losses, target.id))
        words = "The step loss waits until all have fired." if hits > 1 else "One hit is ignored."
        play.note(words, Clause.FIRST_HIT_IGNORED, Clause.CLOSE_FIRE)
        return
    suppresses = _can_suppress(play, shot)
    if hits > 1:
        play.lose_step(target, Clause.TWO_HITS)
    elif not suppresses:
        play.note("Nobody is suppressed in a close combat.", Clause.SCATTER_INTO_CLOSE_COMBAT)
    elif target.suppressed:
        words = "{unit:name} is already suppressed, and hits from separate fires do not add up."
        play.note(words, Clause.NEVER_COMBINED, Clause.TWO_HITS, unit=target.id)
    if suppresses and play.units[target.id].hex and not target.suppressed:
        play.change(target, suppressed=True)
        play.note("{unit:name} is suppressed.", Clause.TWO_HITS, unit=target.id)
