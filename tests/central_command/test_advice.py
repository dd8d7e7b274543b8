"""What the planner sees that a glance does not."""

from hexside.core.action import Action
from hexside.games.central_command.advice.parry import Parry
from hexside.games.central_command.advice.prospect import Prospect
from hexside.games.central_command.advice.reply import Reply
from hexside.match.dice import Dice
from hexside.match.game import load_game, start_playout

RULES = load_game("central-command").rules("first-drop")


def test_a_battalion_at_the_bridge_lessens_the_danger_to_the_airport():
    play = RULES.position(RULES.opening())
    play.set_turn(3)
    reply, units = Reply(Prospect(play, "us", {})), play.units
    garrison = [units[name] for name in ("82-1-325", "82-2-325", "82-3-325")]
    posts = {
        "2635": reply.post("2635", garrison),
        "2738": reply.post("2738", [units[name] for name in ("82-307", "82-at-504", "82-1-319")]),
    }
    screen = {"2534": reply.post("2534", [units["82-1-505"], units["82-at-325"]])}
    assert reply.danger(posts | screen) < reply.danger(posts)


def test_reacting_helicopters_spoil_an_attack_by_cutting_its_supply():
    game = start_playout(RULES, Dice(1))
    game.begin()
    script = (
        "done, done, select 82-1-504, drop 2034, select 82-lift-a, lift 82-3-325, move 2234, hold, "
        "done, attack 2134, commit 82-1-504, commit 82-3-325, declare, done"
    )
    for action in script.split(", "):
        game.play(game.to_act[0], action)
    parry = Parry(Prospect(game.position, "soviet", {}), game.legal_actions("soviet"))
    behind = {
        unit: (Action("select", unit), Action("move", hex=where))
        for unit, where in (("hind-1", "2334"), ("hip-1", "2136"))
    }
    assert parry.worth(behind) > parry.worth({})
