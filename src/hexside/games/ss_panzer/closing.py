"""Entry fire, and close combat."""

from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Automatic, Decision, Reply, verb
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import Fire, Kind, Shot, assess, chart_for, hit_number, overruled
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.tracks import Entry
from hexside.games.ss_panzer.units import Unit
from hexside.hexes.labels import Hex

CLOSE_COMBAT_IMPULSES = 2
"""SSP-11.3d."""

_STANDING = {
    "ask": "to be asked each time",
    "fire": "to take every entry fire",
    "hold": "to take no entry fire",
}
_CHANGES = {
    current: tuple(Action("standing-order", words=(new,)) for new in _STANDING if new != current)
    for current in _STANDING
}


def standing_order_choices(play: Play, side: str) -> tuple[Action, ...]:
    current = play.tracks.standing_orders.get(side, "ask")
    return _CHANGES[current]


def standing_order_in_words(play: Play, side: str) -> str:
    current = play.tracks.standing_orders.get(side, "ask")
    return f"Your standing order for entry fire is {_STANDING[current]}."


def set_standing_order(play: Play, side: str, choice: str) -> None:
    choices = [action.words[0] for action in standing_order_choices(play, side)]
    if choice not in choices:
        words = "The standing order can be changed to one of these: {choices}."
        raise Refused(objection(words, Clause.ENTRY_FIRE, choices=choices))
    play.track(standing_orders=play.tracks.standing_orders | {side: choice})
    play.note(
        f"The {{side:name}} standing order is {_STANDING[choice]}.", Clause.ENTRY_FIRE, side=side
    )


def objection_to_entry_fire(play: Play, defender: Unit, entry: Entry) -> Note | None:
    entrants = {each.unit for each in play.tracks.entries}
    if defender.suppressed:
        return objection(
            "{unit:name} is suppressed, and has no entry fire.",
            Clause.SUPPRESSED_SILENT,
            unit=defender.id,
        )
    engaged = any(enemy.id not in entrants for enemy in play.enemies(defender.side, defender.hex))
    if engaged or play.is_close_combat(entry.origin) or not (defender.dice and defender.range):
        words = "{unit:name} could not fire at {hex}, and so has no entry fire."
        return objection(words, Clause.ENTRY_FIRE_AS_ADJACENT, unit=defender.id, hex=entry.origin)
    return None


class Entries(Automatic[Play], frozen=True, tag="entries"):
    """The end of an impulse, when all that went into a hex count as arriving together."""

    def run(self, play: Play) -> None:
        shots, hexes = [], set()
        for entry in sorted(play.tracks.entries, key=lambda each: each.unit):
            unit = play.units[entry.unit]
            for defender in play.enemies(unit.side, unit.hex):
                hexes.add(unit.hex)
                if denial := objection_to_entry_fire(play, defender, entry):
                    play.notes.append(denial)
                else:
                    shots.append(
                        EntryFire(
                            defender.side, Shot(Kind.ENTRY, defender.id, unit.id, entry.origin)
                        )
                    )
        play.track(entries=())
        play.push(*shots, *map(Engage, sorted(hexes)))


class EntryFire(Decision[Play], frozen=True, tag="entry-fire"):
    rule: ClassVar[str] = Clause.ENTRY_FIRE
    reply: ClassVar[Reply] = Reply.REACTIONS
    shot: Shot

    def proceed(self, play: Play) -> bool:
        standing = play.tracks.standing_orders.get(self.side, "ask")
        gone = len(play.present((self.shot.firer, self.shot.target))) < 2
        if gone or standing != "ask":
            play.finish()
            if standing == "fire":
                play.push(Fire(self.shot))
            return True
        return False

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("pass"), Action("resolve"), *standing_order_choices(play, side)]

    def prompt(self, play: Play, side: str) -> Prompt:
        firer, target = play.units[self.shot.firer], play.units[self.shot.target]
        text = f"{firer.name or firer.id} may fire at {target.name or target.id} as it comes in."
        return Prompt(
            title="Entry fire",
            text=text,
            chosen=(firer.id,),
            target=target.hex,
            chart=chart_for(play, self.shot),
        )

    def preview(self, play: Play) -> Note:
        return assess(play, self.shot)

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(shot=overruled(self.shot, what, value))

    @verb("resolve", "Fire")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.push(Fire(self.shot))
        play.note("{unit:name} takes its entry fire.", self.rule, unit=self.shot.firer)

    @verb("pass", "Hold fire")
    def decline(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("{unit:name} holds its fire.", self.rule, unit=self.shot.firer)

    @verb("standing-order CHOICE", "Change the standing order to:")
    def standing_order(self, play: Play, side: str, action: Action) -> None:
        set_standing_order(play, side, action.words[0])


class Engage(Automatic[Play], frozen=True, tag="engage"):
    hex: Hex

    def run(self, play: Play) -> None:
        suppressed = [unit for unit in play.stack(self.hex) if unit.suppressed]
        if suppressed and play.is_close_combat(self.hex):
            for unit in suppressed:
                play.change(unit, suppressed=False)
            words = "All have entered {hex:name}, and the suppression of {units:name} is lifted."
            play.note(
                words,
                Clause.SUPPRESSION_LIFTED,
                hex=self.hex,
                units=[unit.id for unit in suppressed],
            )


class CloseCombat(Automatic[Play], frozen=True, tag="close-combat"):
    def run(self, play: Play) -> None:
        hexes = sorted(where for where in play.stacks if play.is_close_combat(where))
        play.note(
            "A close combat impulse. Hexes fought in: {count}.",
            Clause.TWO_IMPULSES,
            count=len(hexes),
        )
        fighters = [
            u for side in play.setting.sides for h in hexes for u in play.stack(h) if u.side == side
        ]
        play.push(*(CloseFire(unit.side, unit.id) for unit in fighters if unit.dice), CloseLosses())


class CloseFire(Decision[Play], frozen=True, tag="close-fire"):
    rule: ClassVar[str] = Clause.CLOSE_FIRE
    reply: ClassVar[Reply] = Reply.REACTIONS
    unit: str

    def proceed(self, play: Play) -> bool:
        targets = self._targets(play)
        if len(targets) > 1 or (targets and play.options.readings["lone-target"] == "ask"):
            return False
        play.finish()
        play.push(*(Fire(Shot(Kind.CLOSE, self.unit, target)) for target in targets))
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [*(Action("fire", target) for target in self._targets(play)), Action("pass")]

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        text = f"Choose an enemy in the hex for {unit.name or unit.id} to fire at."
        return Prompt(
            title="Close combat", text=text, chosen=(unit.id,), target=unit.hex, unit_click="fire"
        )

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        shots = [Shot(Kind.CLOSE, self.unit, target) for target in self._targets(play)]
        return {
            Action("fire", shot.target): f"hit on {hit_number(play, shot).total}" for shot in shots
        }

    @verb("fire UNIT", "Fire at it")
    def fire(self, play: Play, side: str, action: Action) -> None:
        if action.unit not in self._targets(play):
            words = "It can fire only at an enemy in its own hex."
            raise Refused(objection(words, self.rule, Clause.NO_FIRE_IN_OR_OUT))
        play.finish()
        play.push(Fire(Shot(Kind.CLOSE, self.unit, action.unit)))
        play.note("{target:name} is the target.", self.rule, target=action.unit)

    @verb("pass", "Hold fire")
    def decline(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("{unit:name} holds its fire.", self.rule, unit=self.unit)

    def _targets(self, play: Play) -> list[str]:
        return [enemy.id for enemy in play.enemies(self.side, play.units[self.unit].hex)]


class CloseLosses(Automatic[Play], frozen=True, tag="close-losses"):
    def run(self, play: Play) -> None:
        for target in play.tracks.losses:
            if play.units[target].hex:
                play.lose_step(play.units[target], Clause.CLOSE_FIRE, Clause.FIRST_HIT_IGNORED)
        play.track(losses=())
