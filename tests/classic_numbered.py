"""A classic game in which every setting has a rule number, so that citations can be told apart."""

from classic_games import TERRAIN, Table, blue, red, unsaved

from hexside.games.classic.settings import Chapter, Effects, Settings

CODES = ("AE", "DE", "EX", "AL", "DL", "AR", "DR")
MORE_TERRAIN = """marsh,3,closed,,,1/2,,,,
scrub,+1,,,,1/4,,+1,,
chateau,1,,,,closed,,,,
escarpment,,,yes,x3,,,-1,,
creek,,,,,closed,,,no,
sea,closed,,,,,,,yes,
"""


def _settings_of(shape):
    return [name for name in shape.__struct_fields__ if name not in Chapter.__struct_fields__]


SECTIONS = {
    topic: _settings_of(type(section))
    for topic in Settings.__struct_fields__
    if isinstance(section := getattr(Settings(), topic), Chapter)
} | {"weather.kinds.mud": _settings_of(Effects)}
HEADER, *ROWS = (TERRAIN + MORE_TERRAIN).splitlines()
PATHS = [f"{topic}.{name}" for topic, names in SECTIONS.items() for name in names]
PATHS += [f"results.{code}" for code in CODES] + [row.partition(",")[0] for row in ROWS]


def _numbered():
    def number(path):
        return str(PATHS.index(path))

    settings = {
        topic: {"cites": {name: number(f"{topic}.{name}") for name in names}}
        for topic, names in SECTIONS.items()
    }
    settings["weather"]["kinds"] = {"mud": settings.pop("weather.kinds.mud")}
    settings["results"] = {code: {"rule": number(f"results.{code}")} for code in CODES}
    chart = [f"{HEADER},rule", *(f"{row},{number(row.partition(',')[0])}" for row in ROWS)]
    return unsaved(settings, terrain="\n".join(chart))


NUMBERED_GAME = _numbered()


def on(phase, settings=None, *, game=None, terrain=None, turn=1, side="blue", warn=(), **units):
    """As `at`, in the numbered game. `warn` names settings that the players set to warn."""
    more = {"terrain": terrain or {}, "turn": turn, "side": side}
    more["warn"] = [f"T-{PATHS.index(path)}" for path in warn]
    return Citing(game or NUMBERED_GAME, phase, units, settings, **more)


def duel(code, rules=None, terrain=None, a=None, d=None, **others):
    """From 1009 on 1010. The hexes behind the defender are 0911, 1011 and 1111."""
    a, d = a or blue("4-4", "1009", steps=3), d or red("4-4", "1010", steps=3)
    return on("combat", rules, terrain=terrain, a=a, d=d, **others).fight(code, "1010", "a")


def mud(**effects):
    return {"weather": {"by_turn": ["mud"], "kinds": {"mud": effects}}}


def named(cites):
    """Settings by their paths, and sections, kinds of terrain and errata by their names."""
    words = (cite.removeprefix("T-").removeprefix("base-") for cite in cites)
    return [PATHS[int(word)] if word.isdigit() else word for word in words]


class Citing(Table):
    def barred_by(self, *actions):
        return named(self.refuses(*actions))

    def grounds(self, words):
        """All that the latest line of the log with these words cites."""
        return set(named([cites for text, cites in self.log if words in text][-1]))

    def logged(self, words):
        return [text for text, _ in self.log if words in text]

    @property
    def warnings(self):
        return [named(cites)[0] for text, cites in self.log if text.startswith("Warning")]

    @property
    def preview(self):
        play = self.match.position
        return play.state.stack[-1].preview(play)

    @property
    def sums(self):
        """Each line of the combat so far, with what it cites."""
        return [(item.label, item.value, *named(item.cites)) for item in self.preview.items]
