"""Small classic games, written out as folders, for the tests in classic/."""

from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

import hexside
from hexside.components.files import fit
from hexside.match.cases import Case, stage

COMBAT = """die,1:2,1:1,2:1,3:1,4:1
1,AE,AR,AR,EX,DR
2,AE,AR,EX,DR,DR
3,AR,-,DR,DR,DE
4,AR,EX,DR,DL,DE
5,AL,DR,DL,DE,DE
6,-,DR,DE,DE,DE
"""
TERRAIN = """terrain,movement,cavalry,stop,defense,attack,shift,die,zones,blocks sight
clear,1,,,,,,,,
woods,2,4,,,,1L,,,yes
hill,2,,,x2,,,,,
town,1,,,x3,,,,no,
rough,1,,,,,,-2,,
fort,,,,+2,,-2,,,
mountain,1,,yes,,,,,,
lake,closed,,,,,,,,
river,+2,closed,,x2,,,,,
stream,+1,,,,1/2,,,,
canal,all,,,,,,,,
cliff,closed,,,,,,,,
road,1/2,,,,,,,,
ford,+1,,,,,,,,
rail,1,,,,,,,,
"""
UNITS = """id,side,type,formation,factors,reduced,range
b1,blue,infantry,First,4-4,2-4,
b2,blue,cavalry,First,3-2-6,,
b3,blue,artillery,,2-1-3,,2
r1,red,infantry,,4-4,2-4,
r2,red,supply,,0-1-4,,
"""
FILES = {
    "combat.csv": COMBAT,
    "terrain.csv": TERRAIN,
    "units.csv": UNITS,
    "map.toml": "[grid]\ncolumns = 8\nrows = 6\n",
    "scenarios/one.toml": 'title = "One"\nturns = 3\n[setup]\nb1 = "0103"\nr1 = "0803"\n',
}
HEADING = 'ruleset = "classic"\ntitle = "Test"\nprefix = "T"\nsides = ["Blue", "Red"]\n'


def write_game(folder, settings="", **files):
    """`settings` is the rest of game.toml. A file is named by its stem; None leaves it out."""
    text = settings if isinstance(settings, str) else tomlkit.dumps(settings)
    paths = {name.rpartition("/")[2].partition(".")[0]: name for name in FILES}
    named = {paths.get(stem, f"{stem}.csv"): content for stem, content in files.items()}
    for name, content in ({"game.toml": HEADING + text} | FILES | named).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
    return folder


def load(folder, settings="", **files):
    return hexside.load_game(write_game(folder, settings, **files))


def unsaved(settings="", **files):
    """A game that outlives its folder."""
    with TemporaryDirectory() as folder:
        return load(Path(folder), settings, **files)


PLAIN_GAME = unsaved()


def at(phase, settings=None, *, game=None, terrain=None, turn=1, side="blue", **units):
    """A position under these settings. A unit is named by its keyword."""
    more = {"terrain": terrain or {}, "turn": turn, "side": side}
    return Table(game or PLAIN_GAME, phase, units, settings, **more)


def unit(side, factors, where, **more):
    return {"side": side, "factors": factors, "hex": where, **more}


def blue(factors, where, **more):
    return unit("blue", factors, where, **more)


def red(factors, where, **more):
    return unit("red", factors, where, **more)


class Table:
    """A position on the blank map, where 1010 touches 1009, 1011, 0910, 0911, 1110 and 1111."""

    def __init__(self, game, phase, units, conditions=None, **more):
        stated = {"game": "test", "phase": phase, "units": units, "conditions": conditions or {}}
        self.match = stage(fit(stated | more, Case), game)

    def do(self, *actions):
        """Play them, each for whoever is due. A number is a roll."""
        for action in actions:
            text = f"roll {action}" if isinstance(action, int) else action
            ruling = self.match.play(self.match.to_act[0], text)
        assert list(self.match.rules.faults(self.match.position)) == []
        return ruling

    def refuses(self, *actions):
        """The rules cited against the last of them, which must not be on offer either."""
        if actions[1:]:
            self.do(*actions[:-1])
        assert actions[-1] not in self.offers
        ruling = self.match.check(self.match.to_act[0], actions[-1])
        assert not ruling.legal
        return tuple(ruling.cites)

    def why(self, *actions):
        """The words in which the last of them is refused."""
        self.refuses(*actions)
        return self.match.check(self.match.to_act[0], actions[-1]).notes[0].sentence(str)

    def says(self, *actions):
        """The sentences of the last ruling, and of all that follows from it."""
        ruling = self.do(*actions)
        return [note.sentence(str) for note in (*ruling.notes, *ruling.sequel)]

    def override(self, words):
        self.match.play("blue", f"override {words}")
        return self.match.play("red", "consent")

    def declare(self, target, *attackers):
        self.do(f"attack {target}", *(f"commit {key}" for key in attackers))
        return self

    def fight(self, code, target, *attackers):
        """An attack that has this result, whatever its odds."""
        self.declare(target, *attackers).do("resolve")
        self.override(f"result {code}")
        return self

    def facts(self, *names):
        """Of the combat so far."""
        play = self.match.position
        facts = play.state.stack[-1].preview(play).facts
        return tuple(map(facts.get, names)) if names[1:] else facts.get(names[0])

    def until(self, turn, side="blue", step="movement"):
        """End phases, and do nothing else, until this one or the end of the game."""
        while not self.match.result and self.now != (turn, side, step):
            self.do("done")
        return self

    def ends(self, *verbs):
        """The hexes that are on offer after these words."""
        start = " ".join(verbs) + " "
        return {each.removeprefix(start) for each in self.offers if each.startswith(start)}

    def steps(self, *keys):
        return tuple(self[key].steps for key in keys)

    @property
    def now(self):
        return self.match.position.turn, self.match.to_act[0], self.step

    @property
    def prompt(self):
        return self.match.show(self.match.to_act[0])["prompt"]

    @property
    def reminders(self):
        return [each["text"] for each in self.prompt.get("reminders", ())]

    def costs(self, key):
        """What each hex in a unit's reach costs."""
        self.do(f"select {key}")
        shown = self.match.show(self.match.to_act[0])["actions"]
        self.do("deselect")
        return {action["hex"]: action["hint"] for action in shown if action["verb"] == "move"}

    @property
    def offers(self):
        return [str(action) for action in self.match.legal_actions(self.match.to_act[0])]

    @property
    def hints(self):
        shown = self.match.show(self.match.to_act[0])["actions"]
        return {action["text"]: action["hint"] for action in shown if action["hint"]}

    @property
    def ready(self):
        """The units that are marked as yet to act."""
        return self.match.show(self.match.to_act[0])["ready"]

    @property
    def tracks(self):
        return self.match.position.tracks

    @property
    def step(self):
        return self.match.position.state.stack[-1].__struct_config__.tag

    @property
    def log(self):
        """Each line so far, with the rules that it cites."""
        notes = (n for entry in self.match.record.entries for n in (*entry.notes, *entry.events))
        name = self.match.rules.namer(self.match.position.units)
        return [(note.sentence(name), note.cited()) for note in notes]

    def __getitem__(self, key):
        return self.match.position.units[key]


def cited(ruling):
    return {clause for each in (ruling, *ruling.events) for clause in each.cites}
