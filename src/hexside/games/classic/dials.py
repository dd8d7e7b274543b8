"""The tracks that an override can set, which is how special rules are applied."""

from hexside.core.display import Dial
from hexside.games.classic.losses import set_morale
from hexside.games.classic.position import Play
from hexside.games.classic.victory import score

_SHAKEN = ("steady", "demoralised")


def dials(play: Play) -> list[Dial]:
    settings, tracks, found = play.settings, play.tracks, []
    if settings.weather.kinds:
        kinds = tuple(dict.fromkeys(("clear", *settings.weather.kinds)))
        found.append(Dial("weather", tracks.weather, kinds))
    for side in play.setting.sides:
        total = score(play, side).total
        found.append(Dial.numbered(f"{side}-points", total, total - 100, total + 100))
        if settings.air.points or tracks.air:
            found.append(Dial.numbered(f"{side}-air", tracks.air.get(side, 0), 0, 99))
        if settings.replacements.points or settings.replacements.hexes or tracks.replacements:
            found.append(
                Dial.numbered(f"{side}-replacements", tracks.replacements.get(side, 0), 0, 99)
            )
    if settings.demoralisation != type(settings.demoralisation)():
        for group in dict.fromkeys((*play.setting.sides, *settings.demoralisation.at)):
            found.append(Dial(f"{group}-morale", _SHAKEN[group in tracks.demoralised], _SHAKEN))
    return found


def set_dial(play: Play, name: str, value: str) -> None:
    whose, _, track = name.rpartition("-")
    if name == "weather":
        play.track(weather=value)
    elif track == "morale":
        set_morale(play, whose, demoralised=value == _SHAKEN[1])
        if value == _SHAKEN[0]:
            play.add_to("morale_losses", whose, -play.tracks.morale_losses.get(whose, 0))
    elif track == "points":
        play.add_to("awarded", whose, int(value) - score(play, whose).total)
    else:
        play.add_to(track, whose, int(value) - getattr(play.tracks, track).get(whose, 0))
