"""The sequence of play."""

from hexside.core.step import Automatic, Decision, Step
from hexside.games.central_command.air import AirArrivals, AirLosses, Cutting, Interdiction
from hexside.games.central_command.arrivals import Option
from hexside.games.central_command.battleship import Deployment, SinkingRoll
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.combat import Declarations, GroundCombat
from hexside.games.central_command.movement import Movement
from hexside.games.central_command.position import Play
from hexside.games.central_command.reaction import Reaction
from hexside.games.central_command.supply import supply_phase, trace_supply
from hexside.games.central_command.units import ENEMY_OF, SOVIET, US
from hexside.games.central_command.victory import score
from hexside.mechanics.victory import award

PHASES = {
    "A": "air-arrivals",
    "B": "battleship",
    "C": "interdiction",
    "D": "enemy-interdiction",
    "E": "cutting",
    "F": "supply",
    "G": "movement",
    "H": "combat",
    "I": "reaction",
    "J": "ground-combat",
}


def decision_in(letter: str, side: str) -> Decision[Play] | None:
    """The step of a phase that is asked only if there is something to do in it."""
    enemy = ENEMY_OF[side]
    steps = {
        "C": Interdiction(side),
        "D": Interdiction(enemy),
        "G": Movement(side),
        "H": Declarations(side),
        "I": Reaction(enemy),
    }
    return steps.get(letter)


def phases_from(letter: str) -> list[Step[Play]]:
    return [*(Phase(later) for later in PHASES if later >= letter), AirLosses(), EndOfPlayerTurn()]


class Opening(Automatic[Play], frozen=True, tag="opening"):
    def run(self, play: Play) -> None:
        play.push(
            *(Option(US, formation) for formation in play.charts.conditions.options), PlayerTurn(US)
        )


class PlayerTurn(Automatic[Play], frozen=True, tag="player-turn"):
    side: str

    def run(self, play: Play) -> None:
        play.track(phasing=self.side)
        for unit in play.on_map(self.side):
            if unit.air_supplied:
                play.change(unit, air_supplied=False)
        play.note(
            "Turn {turn}: the {side:name} player.", Clause.SEQUENCE, turn=play.turn, side=self.side
        )
        play.push(*phases_from("A"))


class Phase(Automatic[Play], frozen=True, tag="phase"):
    letter: str

    def run(self, play: Play) -> None:
        side = play.tracks.phasing
        if self.letter == "A":
            play.push(AirArrivals())
        elif self.letter == "B":
            play.push(Deployment(US), SinkingRoll())
        elif self.letter == "E":
            play.push(Cutting())
        elif self.letter == "F":
            supply_phase(play, side)
        elif self.letter == "H":
            trace_supply(play, side)
            trace_supply(play, ENEMY_OF[side])
        elif self.letter == "J" and play.tracks.battles:
            trace_supply(play, side, Clause.REACTION_CUTS_SUPPLY)
            trace_supply(play, ENEMY_OF[side])
            play.push(GroundCombat(side))
        step = decision_in(self.letter, side)
        if step is not None and len(step.offers(play, step.side)) > 1:
            play.push(step)


class EndOfPlayerTurn(Automatic[Play], frozen=True, tag="end-of-player-turn"):
    def run(self, play: Play) -> None:
        for unit in [unit for unit in play.units.values() if unit.cut]:
            play.change(unit, cut=False)
        play.track(moved=(), entered=(), by_air=(), lifters=(), attacked=(), battles=(), paths=())
        play.track(drops=0, landings=0)
        if play.tracks.phasing == US:
            play.push(PlayerTurn(SOVIET))
        elif play.turn < play.charts.turns:
            play.set_turn(play.turn + 1)
            play.push(PlayerTurn(US))
        else:
            award(play, {side: score(play, side) for side in play.setting.sides}, Clause.VICTORY)
