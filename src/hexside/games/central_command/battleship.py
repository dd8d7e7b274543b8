"""The New Jersey."""

from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Refused, objection
from hexside.core.step import Decision, Roll, Stake, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import SOVIET, Type, Unit

_SHIPS = frozenset({Type.BATTLESHIP})


def battleship(play: Play) -> Unit | None:
    ships = play.all_of(_SHIPS)
    return next((ship for ship in ships if not ship.eliminated and not ship.arrives), None)


class Deployment(Decision[Play], frozen=True, tag="deployment"):
    rule: ClassVar[str] = Clause.BATTLESHIP
    is_phase: ClassVar[bool] = True

    def proceed(self, play: Play) -> bool:
        if battleship(play) is None:
            play.finish()
            return True
        return False

    def offers(self, play: Play, side: str) -> list[Action]:
        seas = [action for action in play.charts.deployments if action.hex not in play.stacks]
        leave = [Action("sail-off")] if self._ship(play).hex else []
        return [Action("done"), *leave, *seas]

    def prompt(self, play: Play, side: str) -> Prompt:
        ship = self._ship(play)
        text = (
            f"Choose a sea hex for {ship.name or ship.id}, or leave it. On the map it can be sunk."
        )
        return Prompt(
            title="Battleship deployment", text=text, chosen=(ship.id,), hex_click="deploy"
        )

    @verb("deploy HEX")
    def deploy(self, play: Play, side: str, action: Action) -> None:
        if not play.terrain.is_sea(action.hex) or play.stack(action.hex):
            raise Refused(
                objection("{hex:name} is not an open sea hex.", self.rule, hex=action.hex)
            )
        ship = play.place(self._ship(play), action.hex)
        play.finish()
        play.note("{unit:name} takes station at {hex}.", self.rule, unit=ship.id, hex=action.hex)

    @verb("sail-off", "Take it off the map")
    def sail_off(self, play: Play, side: str, action: Action) -> None:
        if not self._ship(play).hex:
            raise Refused(objection("It is already off the map.", self.rule))
        play.finish()
        play.note(
            "{unit:name} leaves the map.", self.rule, unit=play.change(self._ship(play), hex="").id
        )

    @verb("done", "Leave it where it is")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("{unit:name} stays where it is.", self.rule, unit=self._ship(play).id)

    def _ship(self, play: Play) -> Unit:
        ship = battleship(play)
        assert ship is not None
        return ship


class SinkingRoll(Roll[Play], frozen=True, tag="sinking-roll"):
    rule: ClassVar[str] = Clause.SINKING_ROLL

    def proceed(self, play: Play) -> bool:
        ship = battleship(play)
        if ship is None or not ship.hex:
            play.finish()
            return True
        return False

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Battleship deployment", text="Soviet player: roll to sink the battleship."
        )

    def stake(self, play: Play) -> Stake:
        return Stake(SOVIET, "Sinking the battleship", high_is_good=False)

    def rolled(self, play: Play, die: int) -> None:
        ship = battleship(play)
        assert ship is not None
        sunk = die <= play.numbers.battleship.sunk_on
        words = "The Soviets roll {die}: {unit:name} " + ("is sunk." if sunk else "is unharmed.")
        play.note(words, self.rule, die=die, unit=ship.id)
        if sunk:
            play.eliminate(ship)
