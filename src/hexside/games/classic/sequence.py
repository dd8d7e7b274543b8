"""The sequence of play: the start of a turn, its phases in order, and its end."""

from collections.abc import Sequence

from hexside.core.display import Prompt
from hexside.core.step import Automatic, Roll, Step
from hexside.games.classic import victory
from hexside.games.classic.arrivals import Reinforcements
from hexside.games.classic.combat import CombatPhase
from hexside.games.classic.duties import fix_duties
from hexside.games.classic.movement import Movement
from hexside.games.classic.phases import is_played
from hexside.games.classic.position import Play, by_turn
from hexside.games.classic.replacements import Replacements
from hexside.games.classic.steps import PhaseStep, Reminding, reminders_now, words_of
from hexside.games.classic.supply import Attrition, trace_supply

_STEPS: dict[str, type[PhaseStep]] = {
    "reinforcements": Reinforcements,
    "replacements": Replacements,
    "movement": Movement,
    "combat": CombatPhase,
}


def name_of_turn(play: Play) -> str:
    names = play.settings.sequence.names
    return names[play.turn - 1] if play.turn <= len(names) else ""


def weathers_of_turn(play: Play) -> Sequence[str]:
    weathers: Sequence[str] = by_turn(play.settings.weather.by_turn, play.turn, ())
    return weathers


class OpenTurn(Automatic[Play], frozen=True, tag="open-turn"):
    def run(self, play: Play) -> None:
        name, settings = name_of_turn(play), play.settings
        words = "Turn {turn}: {date}." if name else "Turn {turn}."
        play.log(words, "sequence.phases", turn=play.turn, **({"date": name} if name else {}))
        if play.turn == 1:
            for unit in play.units.values():
                if cites := play.law.amended(f"units.{unit.id}.hex"):
                    play.note(
                        "{unit:name} starts at {hex:name}.", *cites, unit=unit.id, hex=unit.hex
                    )
        if play.is_night:
            play.log("It is night.", "night.turns", night=True)
        play.track(phase=0, entered=(), spent={})
        for track, rule in (("air", settings.air), ("replacements", settings.replacements)):
            for side in play.setting.sides:
                had = getattr(play.tracks, track).get(side, 0)
                kept = had if rule.carry_over or play.turn == 1 else 0
                total = min(kept + by_turn(rule.points.get(side, ()), play.turn), 999)
                play.add_to(track, side, total - had)
                if total:
                    words = f"The {{side:name}} side has {{points}} {track.rstrip('s')} point"
                    paths = [f"{track}.points.{side}", *[f"{track}.carry_over"] * bool(had)]
                    play.log(words + "s" * (total > 1) + ".", *paths, side=side, points=total)
        weathers = weathers_of_turn(play)
        play.push(*[WeatherRoll()] * (len(set(weathers)) > 1), OpenPhase(0))
        if len(set(weathers)) == 1:
            _set_weather(play, weathers[0], "The")


class WeatherRoll(Roll[Play], frozen=True, tag="weather-roll"):
    def citation(self, play: Play) -> str:
        return play.law.rule("weather.by_turn")

    def outcomes(self, play: Play) -> Sequence[str]:
        return [str(face) for face in range(1, len(weathers_of_turn(play)) + 1)]

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(title="Weather", text="Roll for the weather.")

    def rolled(self, play: Play, die: int) -> None:
        _set_weather(play, weathers_of_turn(play)[die - 1], "Rolled {die}: the", die=die)


def _set_weather(play: Play, weather: str, start: str, **facts: int) -> None:
    play.track(weather=weather)
    play.log(start + " weather is {weather}.", "weather.by_turn", weather=weather, **facts)


class OpenPhase(Automatic[Play], frozen=True, tag="open-phase"):
    at: int
    staged: bool = False
    """A case begins here, so the position stays as stated, and the phase is never passed over."""

    def run(self, play: Play) -> None:
        phases = play.charts.phases
        if not self.staged and victory.is_won_outright(play, "at-once"):
            return
        if self.at >= len(phases):
            play.push(EndOfTurn())
            return
        phase = phases[self.at]
        play.push(OpenPhase(self.at + 1))
        play.track(phase=self.at)
        if not self.staged:
            play.track(
                moved=(), attacked=(), defended=(), must_attack=(), must_defend=(), trails=()
            )
        held = self._remind(play)
        if not is_played(phase, play.turn) and not self.staged:
            return
        if not self.staged or phase.kind == "supply":
            trace_supply(play)
        if phase.kind == "combat":
            fix_duties(play, phase.side)
        steps: list[Step[Play]] = [Attrition(phase.side)]
        if phase.kind != "supply":
            step = _STEPS[phase.kind](phase.side)
            steps = [step] if self.staged or not step.is_idle(play) else []
        if held and (not steps or phase.kind in ("supply", "reinforcements")):
            steps.append(Reminding(phase.side))
        play.push(*steps)

    def _remind(self, play: Play) -> bool:
        """Log each reminder that falls due here, and say whether any is for this phase itself."""
        played, earlier = is_played(play.phase, play.turn), play.charts.phases[: self.at]
        due = reminders_now(play)
        for at, reminder in due:
            first = not any(reminder.side in ("", other.side) for other in earlier)
            if played if reminder.phase else first or self.staged:
                play.log("Remember: {reminder}", f"reminders.{at}", reminder=words_of(reminder))
        return any(reminder.phase for _, reminder in due)


class EndOfTurn(Automatic[Play], frozen=True, tag="end-of-turn"):
    def run(self, play: Play) -> None:
        victory.score_turn(play)
        if play.turn >= play.charts.turns:
            play.push(EndOfGame())
        elif not victory.is_won_outright(play, "end-of-turn"):
            play.set_turn(play.turn + 1)
            play.push(OpenTurn())


class EndOfGame(Automatic[Play], frozen=True, tag="victory"):
    def run(self, play: Play) -> None:
        if not victory.is_won_outright(play, "end-of-game"):
            victory.end_on_points(play)
