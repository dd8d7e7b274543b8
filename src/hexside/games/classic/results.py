"""After the roll: eliminations, step losses and exchanges."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import counted
from hexside.core.step import Automatic, Reply, Step, verb
from hexside.games.classic.advance import Advance, Counterstroke
from hexside.games.classic.attackers import Battle, close_attackers
from hexside.games.classic.losses import take_steps
from hexside.games.classic.outcomes import only_drives_back
from hexside.games.classic.position import Play
from hexside.games.classic.retreat import retreat_of
from hexside.games.classic.steps import Choice
from hexside.games.classic.units import Unit


def apply_result(play: Play, side: str, battle: Battle, code: str, cover: float) -> None:
    """`cover` is what the defenders' strength is multiplied by in an exchange."""
    outcomes, enemy, artillery = play.charts.outcomes, play.enemy_of(side), play.settings.artillery
    paths, close = outcomes.paths(code), close_attackers(play, battle)
    defenders = [unit for where in battle.targets for unit in play.stack(where)]
    play.track(defended=play.tracks.defended + _ids(defenders), trails=())
    harmless, parts = () if close else artillery.harmless, outcomes.parts(code)
    void = [part for part in parts if part in harmless or code in harmless]
    for part in void:
        play.log("From a distance only, {result} has no effect.", "artillery.harmless", result=part)
    outcome = outcomes.together([part for part in parts if part not in void])
    exposed = play.present(battle.attackers) if artillery.suffers else close
    hurt = outcome.eliminate in ("attacker", "both") or outcome.exchange != "no"
    distant = [unit.id for unit in play.present(battle.attackers) if unit not in close]
    if distant and (hurt or outcome.attacker_steps or outcome.attacker_retreat):
        fate = "shared even by" if artillery.suffers else "not shared by"
        words = f"The result is {fate} artillery at a distance: {{units:name}}."
        play.log(words, "artillery.suffers", units=distant)

    attack, defense = sum(u.attack for u in exposed), sum(u.defense for u in defenders)
    wiped = {"attacker": exposed, "defender": defenders, "both": defenders + exposed}
    doomed, owed = wiped.get(outcome.eliminate, []), outcome.attacker_steps
    if outcome.eliminate == "attacker" and outcome.defender_steps:
        # The defenders' loss comes first, which may decide who is demoralised.
        doomed, owed = [], sum(unit.steps for unit in exposed)
    steps: list[Step[Play]] = [
        Losses(enemy, _ids(defenders), outcome.defender_steps, code),
        Losses(side, _ids(exposed), owed, code),
    ]
    if outcome.exchange == "weaker" and exposed and attack < defense * cover:
        doomed = doomed + exposed
        steps.append(Exchange(enemy, _ids(defenders), ceil(attack / cover - 1e-9), code, "defense"))
    elif outcome.exchange != "no":
        doomed = doomed + defenders * (outcome.exchange == "weaker")
        rate = cover / 2 if outcome.exchange == "half" else cover
        credited = () if only_drives_back(outcome) else _ids(defenders)
        steps.insert(1, Reckoning(side, _ids(exposed), credited, defense, rate, code))
    for unit in doomed:
        if play.units[unit.id].hex:
            take_steps(play, unit, unit.steps, *paths)
    steps += retreat_of(play, enemy, _ids(defenders), outcome.defender_retreat, code)
    steps += retreat_of(play, side, _ids(exposed), outcome.attacker_retreat, code, battle.targets)
    # Units that were told to retreat do not advance, even if they could not go.
    if not outcome.attacker_retreat:
        steps.append(Advance(side, _ids(close), _hexes(close), battle.targets, code))
    if play.settings.advance.defender and not outcome.defender_retreat:
        left = tuple(dict.fromkeys(_hexes(close)))
        steps.append(Counterstroke(enemy, _ids(defenders), _hexes(defenders), left, code))
    play.push(*steps)


class Paying(Choice, frozen=True):
    """A side takes steps off its units, one at a time, until it has lost what it owes."""

    topic: ClassVar[str] = "results"
    reply: ClassVar[Reply] = Reply.LOSSES
    units: tuple[str, ...]
    owed: int
    code: str

    def worth(self, unit: Unit) -> int:
        """What the whole of a unit would pay."""
        raise NotImplementedError

    def proceed(self, play: Play) -> bool:
        liable, units = self.liable(play), play.present(self.units)
        if not liable or self.owed <= 0:
            play.finish()
        elif len(liable) == 1 or self.owed >= sum(map(self.worth, units)):
            self._take(play, liable[0])
        else:
            return False
        return True

    def liable(self, play: Play) -> list[Unit]:
        units = play.present(self.units)
        sturdy = [unit for unit in units if unit.steps > 1]
        return sturdy if sturdy and play.settings.steps.spread else units

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("lose", unit.id) for unit in self.liable(play)]

    @verb("lose UNIT", "Lose a step")
    def lose(self, play: Play, side: str, action: Action) -> None:
        liable, unit = self.liable(play), play.units[action.unit]
        if unit not in liable:
            spread = ["steps.spread"] * (unit in play.present(self.units))
            words = "The loss must fall on one of these: {units:name}."
            paths = play.charts.outcomes.paths(self.code)
            raise play.refusal(words, *spread, *paths, units=_ids(liable))
        self._take(play, unit)

    def _take(self, play: Play, unit: Unit) -> None:
        left = unit.with_steps(unit.steps - 1)
        play.revise(owed=self.owed - self.worth(unit) + (self.worth(left) if left.steps else 0))
        spread = ["steps.spread"] * (len(self.liable(play)) < len(play.present(self.units)))
        take_steps(play, unit, 1, *play.charts.outcomes.paths(self.code), *spread)


class Losses(Paying, frozen=True, tag="losses"):
    def worth(self, unit: Unit) -> int:
        return unit.steps

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"You must lose {counted(self.owed, 'step')}. Choose a unit to lose one."
        return Prompt(title="Losses", text=text, unit_click="lose")


class Exchange(Paying, frozen=True, tag="exchange"):
    strength: str = "attack"

    def worth(self, unit: Unit) -> int:
        return unit.defense if self.strength == "defense" else unit.attack

    def prompt(self, play: Play, side: str) -> Prompt:
        owed = counted(self.owed, "more strength point")
        text = f"You must lose {owed}. Choose a unit to lose a step."
        return Prompt(title="Exchange", text=text, unit_click="lose")

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        after = {
            u.id: self.worth(u.with_steps(u.steps - 1)) * (u.steps > 1) for u in self.liable(play)
        }
        return {Action("lose", key): str(self.worth(play.units[key]) - after[key]) for key in after}


class Reckoning(Automatic[Play], frozen=True, tag="reckoning"):
    """Once the defenders have taken their loss, what the attackers owe for it is known."""

    side: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    before: int
    rate: float
    code: str

    def run(self, play: Play) -> None:
        lost = self.before - sum(unit.defense for unit in play.present(self.defenders))
        owed = ceil(lost * self.rate - 1e-9)
        if owed > 0 and play.present(self.attackers):
            words = "The attackers must lose a strength of at least {owed}."
            play.log(words, *play.charts.outcomes.paths(self.code), owed=owed)
            play.push(Exchange(self.side, self.attackers, owed, self.code))


def _ids(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def _hexes(units: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(unit.hex for unit in units)
