"""The combat phase: declaring an attack."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import unknown
from hexside.core.ruling import Note, listed
from hexside.core.step import Effect, verb
from hexside.games.classic import attackers, duties, victory
from hexside.games.classic.attackers import RULE, Battle, able_to_join, objections_to_attacking
from hexside.games.classic.odds import assess
from hexside.games.classic.position import Play
from hexside.games.classic.steps import DONE, PhaseStep
from hexside.games.classic.support import CombatRoll, Gathering, Support

RESOLVE, CANCEL, LOWER, SUGGEST = map(Action, ("resolve", "cancel", "lower", "suggest"))


def objections_to_resolving(play: Play, side: str, battle: Battle) -> Iterator[Note]:
    law, settings = play.law, play.settings
    if not battle.attackers and not (battle.air and attackers.strikes_alone(play, side)):
        yield law.said("Commit at least one unit first.", RULE, *["air.alone"] * bool(battle.air))
    if not battle.attackers:
        yield from attackers.objections_to_striking(play, side)
    if battle.air:
        yield from attackers.objections_to_air(play, side, play.present(battle.attackers))
    if not attackers.close_attackers(play, battle):
        if len(battle.targets) > 1:
            words = "An attack on several hexes needs a unit next to them all."
            yield law.said(words, "attacks.several_hexes")
        if battle.attackers and not settings.artillery.alone:
            yield law.breach("Artillery cannot attack alone from a distance.", "artillery.alone")
    yield from duties.objections_to_splitting(play, side, battle)
    # An attack that must be made is made on the lowest column.
    if settings.combat.below.lower() == "forbidden" and not duties.is_dutiful(play, battle):
        assessment = assess(play, side, battle)
        if assessment.below:
            words = "At {odds}, shifted by {shift:+}, the attack is below the table."
            yield law.breach(words, "combat.below", **assessment.note.facts)
    yield from duties.objections_to_stranding(play, side, battle)


class CombatPhase(PhaseStep, frozen=True, tag="combat"):
    topic: ClassVar[str] = "attacks"

    def proceed(self, play: Play) -> bool:
        return victory.is_won_outright(play, "at-once")

    def offers(self, play: Play, side: str) -> list[Action]:
        attacks = [Action("attack", hex=where) for where in attackers.open_targets(play, side)]
        return attacks + [DONE] * play.allows(duties.objections_to_ending(play, side))

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        battles = (Battle((where,)) for where in attackers.open_targets(play, side))
        return list(dict.fromkeys(u.id for each in battles for u in able_to_join(play, side, each)))

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        return {Action("attack", hex=where): "must" for where in duties.Plan(play, side).hexes}

    def prompt(self, play: Play, side: str) -> Prompt:
        plan, name = duties.Plan(play, self.side), play.setting.namer(play.units)
        text = "Choose an enemy hex to attack" + (
            "." if plan.hexes or plan.units else ", or end the phase."
        )
        for label, keys in (("Must be attacked", plan.hexes), ("Must attack", plan.units)):
            text += f" {label}: {listed([*map(name, keys)])}." if keys else ""
        return self.asking(play, text, hex_click="attack")

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        target = action.hex
        play.require(attackers.objections_to_target(play, side, target))
        if not attackers.can_begin(play, side, target):
            near = attackers.within_reach(play, side, [target])
            # The reason given is that of the nearest unit.
            for unit in sorted(near, key=lambda u: play.board.distance(u.hex, target))[:1]:
                if play.board.distance(unit.hex, target) <= unit.range + 1:
                    play.require(objections_to_attacking(play, side, unit, [target]))
            guns = ["artillery.alone"] * bool(able_to_join(play, side, Battle((target,))))
            words = "You have no unit next to {hex:name} that can attack it."
            raise play.refusal(words, *guns, RULE, hex=target)
        play.push(Declaration(side, Battle((target,))))
        play.log("An attack on {hex:name} is declared.", RULE, hex=target)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.require(duties.objections_to_ending(play, side))
        spared = any(u not in play.tracks.attacked for u in duties.in_contact(play, side))
        self.close(play, *(play.law.amended(duties.RULE) if spared else ()))


class Declaration(Gathering, frozen=True, tag="declaration"):
    topic: ClassVar[str] = "attacks"

    def offers(self, play: Play, side: str) -> list[Action]:
        battle = self.battle
        actions = [Action("commit", unit.id) for unit in able_to_join(play, side, battle)]
        if play.settings.attacks.several_hexes:
            hexes = (
                h for h in sorted(play.stacks) if play.board.distance(h, battle.targets[0]) < 3
            )
            actions += [
                Action("attack", hex=where)
                for where in hexes
                if play.allows(attackers.objections_to_widening(play, side, battle, where))
            ]
        actions += self.air_offers(play)
        actions += [Action("table", words=(t,)) for t in play.charts.tables if t != battle.table]
        actions += [LOWER] * bool(self._lower_column(play))
        if play.allows(objections_to_resolving(play, side, battle)):
            actions.append(RESOLVE)
        actions += [SUGGEST] * bool(self._suggestion(play))
        return [*actions, *(Action("withdraw", unit) for unit in battle.attackers), CANCEL]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [unit.id for unit in able_to_join(play, side, self.battle)]

    def prompt(self, play: Play, side: str) -> Prompt:
        battle = self.battle
        text = "Commit the units that attack, check the odds, then resolve the attack."
        text += " Choose another enemy hex to attack it too." * play.settings.attacks.several_hexes
        if battle.attackers:
            for objection in objections_to_resolving(play, self.side, battle):
                text = objection.sentence(play.setting.namer(play.units))
                break
        return self.asking(play, "Combat", text, cancel="cancel", hex_click="attack")

    def mended(self, play: Play) -> Self | None:
        targets = self.battle.targets
        if not all(attackers.is_open(play, self.side, where) for where in targets):
            return None
        able = [unit.id for unit in able_to_join(play, self.side, Battle(targets))]
        kept = tuple(key for key in self.battle.attackers if key in able)
        air = min(self.battle.air, attackers.air_in_hand(play, self.side))
        return replace(self, battle=replace(self.battle, attackers=kept, air=air))

    @verb("attack HEX", "Attack this too", Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        play.require(attackers.objections_to_widening(play, side, self.battle, action.hex))
        self.change(play, targets=(*self.battle.targets, action.hex), lowered="")
        play.log("{hex:name} is attacked too.", "attacks.several_hexes", hex=action.hex)

    @verb("commit UNIT", effect=Effect.SELECTS)
    def commit(self, play: Play, side: str, action: Action) -> None:
        if action.unit in self.battle.attackers:
            raise play.refusal("{unit:name} is already in this attack.", RULE, unit=action.unit)
        play.require(
            objections_to_attacking(play, side, play.units[action.unit], self.battle.targets)
        )
        self.change(play, attackers=(*self.battle.attackers, action.unit), lowered="")
        play.log("{unit:name} joins the attack.", RULE, unit=action.unit)

    @verb("withdraw UNIT", effect=Effect.DROPS_ONE)
    def withdraw(self, play: Play, side: str, action: Action) -> None:
        if action.unit not in self.battle.attackers:
            raise play.refusal("{unit:name} is not in this attack.", RULE, unit=action.unit)
        others = tuple(key for key in self.battle.attackers if key != action.unit)
        self.change(play, attackers=others, lowered="")
        play.log("{unit:name} leaves the attack.", RULE, unit=action.unit)

    @verb("table NAME", "Use the table", Effect.SELECTS)
    def table(self, play: Play, side: str, action: Action) -> None:
        name, others = (
            action.words[0].lower(),
            [t for t in play.charts.tables if t != self.battle.table],
        )
        if name not in others:
            reason = unknown("other table", name, others)
            raise play.refusal("{reason}", "combat.other_tables", reason=reason)
        self.change(play, table=name, lowered="", column="")
        play.log("The attack uses the table {table}.", "combat.other_tables", table=name)

    @verb("lower", "Take a lower column", Effect.SELECTS)
    def lower(self, play: Play, side: str, action: Action) -> None:
        column = self._lower_column(play)
        if not column:
            raise play.refusal("This attack cannot take a lower column.", "combat.may_lower")
        self.change(play, lowered=column)
        play.log("The attacker takes the {column} column.", "combat.may_lower", column=column)

    @verb("suggest", "Suggest a legal attack", Effect.SELECTS)
    def suggest(self, play: Play, side: str, action: Action) -> None:
        battle = self._suggestion(play)
        if not battle:
            raise play.refusal("No compulsory attack is left to suggest here.", duties.RULE)
        play.revise(battle=replace(battle, table=self.battle.table))
        words = "If {units:name} attack {hexes:name}, every other compulsory attack can be made."
        play.log(words, duties.RULE, units=battle.attackers, hexes=battle.targets)

    @verb("cancel", "Call it off", Effect.DROPS_ALL)
    def cancel(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.log("The attack is called off.", RULE)

    @verb("resolve", "Resolve the attack")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        battle = self.battle
        play.require(objections_to_resolving(play, side, battle))
        answer = Support(play.enemy_of(side), battle)
        # If the defender can answer, the strengths are logged once that is done.
        if answer.is_open(play):
            play.log("The attack is made, and the defender may answer it.", RULE)
        else:
            play.notes.append(assess(play, side, battle).note)
        if duties.is_dutiful(play, battle):
            play.log("The attack is compulsory.", duties.RULE)
        if not attackers.close_attackers(play, battle):
            path = "artillery.alone" if battle.attackers else "air.alone"
            play.log("It is made from a distance only.", path)
        play.add_to("air", side, -battle.air)
        play.track(attacked=play.tracks.attacked + battle.attackers)
        play.finish()
        play.push(answer if answer.is_open(play) else CombatRoll(side, battle))

    def _lower_column(self, play: Play) -> str:
        if not play.settings.combat.may_lower or self.battle.column:
            return ""
        found, columns = (
            assess(play, self.side, self.battle),
            play.charts.tables[self.battle.table].columns,
        )
        if not found.column or found.below:
            return ""
        at = columns.index(found.column) - (not found.certain)
        return columns[at] if at >= 0 else ""

    def _suggestion(self, play: Play) -> Battle | None:
        battle = self.battle
        if not play.settings.attacks.compulsory:
            return None
        for found in duties.Plan(play, self.side).battles():
            same = (found.targets, found.attackers) == (battle.targets, battle.attackers)
            if battle.targets[0] in found.targets and not same:
                return found
        return None
