"""Neutrals, and how they come to join a bloc."""

from collections.abc import Iterable
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import InputError
from hexside.core.ruling import Refused, listed, objection
from hexside.core.step import Roll
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.forces import Call
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import NEUTRAL
from hexside.hexes.labels import Hex


class Digit(Roll[Play], frozen=True):
    faces: ClassVar[tuple[str, ...]] = tuple("0123456789")


def calls_of(play: Play, country: str) -> list[Call]:
    """What is left on the list for a country: nothing once it has drawn or joined."""
    if play.bloc(country) != NEUTRAL or country in play.tracks.digits:
        return []
    calls = play.charts.lists.calls.get(country, {}).values() if play.world.home(country) else ()
    return sorted((c for c in calls if c.bloc in play.setting.sides), key=lambda c: c.digits[0])


def terms(play: Play, country: str) -> str:
    def span(digits: range) -> str:
        return f"{digits[0]}-{digits[-1]}" if digits[1:] else str(digits[0])

    names = play.setting.side_names
    return listed(
        [f"{names[call.bloc]} on {span(call.digits)}" for call in calls_of(play, country)]
    )


def digits_due(play: Play) -> list["AllianceDigit"]:
    return [
        AllianceDigit(country)
        for country in sorted(play.charts.lists.calls)
        if any(call.turn == play.turn for call in calls_of(play, country))
    ]


def check_realignment(play: Play, country: str, bloc: str) -> None:
    """An override may not leave enemy armies in one hex, nor a neutral's army abroad."""
    home = play.world.home(country).difference(play.tracks.control)
    for unit in play.troops(play.bloc(country)):
        if unit.country != country or not unit.ashore:
            continue
        if any(other.country != country for other in play.hostile_land(bloc, unit.hex)):
            raise InputError(f"{unit.id} would share {unit.hex} with an enemy; move it first.")
        if bloc == NEUTRAL and unit.hex not in home:
            raise InputError(f"{unit.id} would be a neutral abroad; move it home first.")


def realign(play: Play, country: str, bloc: str) -> None:
    """Move a country and its forces to a bloc, or to neutrality."""
    before = play.bloc(country)
    blocs = {other: side for other, side in play.tracks.blocs.items() if other != country}
    play.track(blocs=blocs if bloc == NEUTRAL else blocs | {country: bloc})
    for unit in [u for u in play.units.values() if u.country == country and u.side == before]:
        play.change(unit, side=bloc)
    if before != NEUTRAL:
        # Its armies abroad, and its old allies' at home, keep the ground that they stand on.
        for unit in [u for u in play.units.values() if u.hex and u.ashore and not u.origin]:
            play.take_ground(unit.side, unit.hex)
    has_oil = not play.world.home(country).isdisjoint(play.charts.wells)
    if has_oil and before == NEUTRAL != bloc and play.applies(Clause.NEUTRAL_OIL):
        words = "The oil of {country} now flows only to the {bloc:name} side."
        play.note(words, Clause.NEUTRAL_OIL, country=play.country_name(country), bloc=bloc)


class AllianceDigit(Digit, frozen=True, tag="alliance-digit"):
    rule: ClassVar[str] = Clause.ALLIANCES
    country: str

    def proceed(self, play: Play) -> bool:
        if calls_of(play, self.country):
            return False
        play.finish()
        return True

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Draw a digit for {play.country_name(self.country)}: {terms(play, self.country)}."
        return Prompt(title="Alliances", text=text, panel="Alliances")

    def rolled(self, play: Play, die: int) -> None:
        calls = calls_of(play, self.country)
        bloc = next((call.bloc for call in calls if die in call.digits), NEUTRAL)
        rule = play.charts.lists.call_rules.get(self.country)
        fate = "stays neutral" if bloc == NEUTRAL else "joins the {bloc:name} side"
        play.note(
            f"{{country}} ({terms(play, self.country)}) draws {{digit}}, and {fate}.",
            *filter(None, [rule, self.rule]),
            country=play.country_name(self.country),
            digit=die,
            bloc=bloc,
        )
        play.track(digits=play.tracks.digits | {self.country: die})
        realign(play, self.country, bloc)


def declarations(play: Play, hexes: Iterable[Hex]) -> list[Action]:
    """War on each neutral country that has one of these hexes."""
    countries = {play.world.country[where] for where in hexes if play.holder(where) == NEUTRAL}
    return [Action("declare-war", words=(country,)) for country in sorted(countries)]


def declare_war(play: Play, side: str, action: Action, possible: list[Action]) -> None:
    if action not in possible:
        words = "You can declare war only on a neutral country that your troops could enter now."
        raise Refused(objection(words, Clause.NEUTRALS))
    country = action.words[0]
    bloc = _nearest(play, country, [other for other in play.order_of_play() if other != side])
    words = "The {side:name} side declares war on {country}, which joins the {bloc:name} side."
    play.note(words, Clause.NEUTRALS, side=side, country=play.country_name(country), bloc=bloc)
    realign(play, country, bloc)


def _nearest(play: Play, country: str, blocs: list[str]) -> str:
    """The bloc that holds ground nearest to a country; of two as near, the first."""
    ring, seen = set(play.world.home(country)), set[Hex]()
    while ring and blocs[1:]:
        for bloc in blocs:
            if play.held(bloc, ring):
                return bloc
        seen |= ring
        ring = {near for where in ring for near in play.board.neighbours[where]} - seen
    return blocs[0]
