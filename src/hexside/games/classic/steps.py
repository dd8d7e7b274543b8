"""What the steps of this game share: each cites the folder's own rule for its chapter."""

from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt, Remembered
from hexside.core.step import Decision, verb
from hexside.games.classic.phases import is_due, title_of
from hexside.games.classic.position import Play
from hexside.games.classic.settings import Reminder

DONE = Action("done")


class Choice(Decision[Play], frozen=True):
    topic: ClassVar[str]

    def citation(self, play: Play) -> str:
        return play.law.rule(self.topic)


class PhaseStep(Choice, frozen=True):
    is_phase: ClassVar[bool] = True

    def is_idle(self, play: Play) -> bool:
        """At the start of the phase: whether there is nothing to do in it."""
        return self.offers(play, self.side) == [DONE]

    def asking(self, play: Play, text: str, **more: str) -> Prompt:
        due = tuple(
            Remembered(play.law.rule(f"reminders.{at}"), each.title, " ".join(each.text.split()))
            for at, each in reminders_now(play)
        )
        return Prompt(title=title_of(play.phase), text=text, reminders=due, **more)  # type: ignore[arg-type]

    def close(self, play: Play, *amended: str) -> None:
        play.finish()
        cites = (*play.law.cite("sequence.phases"), *amended)
        play.note("The {phase} phase ends.", *cites, phase=title_of(play.phase).lower())


class Reminding(PhaseStep, frozen=True, tag="reminder"):
    """Holds open a phase with nothing else in it, so that its special rule can be applied."""

    topic: ClassVar[str] = "reminders"

    def offers(self, play: Play, side: str) -> list[Action]:
        return [DONE]

    def prompt(self, play: Play, side: str) -> Prompt:
        return self.asking(play, "Apply the special rule by override, and then end the phase.")

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.close(play)


def reminders_now(play: Play) -> list[tuple[int, Reminder]]:
    reminders = enumerate(play.settings.reminders)
    return [(at, each) for at, each in reminders if is_due(each, play.turn, play.phase)]


def words_of(reminder: Reminder) -> str:
    text = " ".join(reminder.text.split())
    return f"{reminder.title}. {text}" if reminder.title else text
