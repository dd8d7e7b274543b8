"""The three kinds of step in a sequence of play: automatic, chance and decision."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.position import Position
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, Refused, objection
from hexside.core.state import CHANCE

P = TypeVar("P", bound=Position[Any, Any])
Handler = TypeVar("Handler", bound=Callable[[Any, Any, str, Action], None])


class Effect(Enum):
    """What a verb does to the selection in hand. A cancelled selection does not count as play."""

    ACTS = auto()
    SELECTS = auto()
    DROPS_ONE = auto()
    DROPS_ALL = auto()


class Reply(StrEnum):
    """A kind of decision that holds up another side's turn, and that a standing order can make."""

    LOSSES = "losses"
    RETREATS = "retreats"
    REACTIONS = "reactions"


class Verb(NamedTuple):
    usage: str
    label: str
    """The words on its button."""
    effect: Effect
    apply: Callable[[Any, Any, str, Action], None]


def verb(usage: str, label: str = "", effect: Effect = Effect.ACTS) -> Callable[[Handler], Handler]:
    """Mark a method `(play, side, action)` as the handler of actions such as `move HEX`."""

    def mark(handler: Handler) -> Handler:
        words = label or usage.split()[0].replace("-", " ").capitalize()
        vars(handler)["verb"] = Verb(usage, words, effect, handler)
        return handler

    return mark


class Stake(NamedTuple):
    """Whose luck a roll is."""

    side: str
    kind: str
    high_is_good: bool = True


def _verbs_of(step: type) -> dict[str, Verb]:
    marked = (getattr(getattr(step, name, None), "verb", None) for name in dir(step))
    return {v.usage.split()[0]: v for v in marked if isinstance(v, Verb)}


verbs_of: Callable[[type], dict[str, Verb]] = cache(_verbs_of)


class Step(Struct, Generic[P], frozen=True, omit_defaults=True, tag_field="step"):
    """A named place in the sequence of play. Its tag and fields are saved in records."""

    rule: ClassVar[str] = ""
    """The rule that says what may be done here."""
    is_phase: ClassVar[bool] = False
    """Whether `override skip` ends this step, with all that it has begun."""
    reply: ClassVar[Reply | None] = None

    def proceed(self, play: P) -> bool:
        """Do what needs no decision, and say whether there was any such thing."""
        return False

    def sides(self, play: P) -> Sequence[str]:
        return ()

    def offers(self, play: P, side: str) -> list[Action]:
        """The legal actions of a side that is due, found with the tests that the verbs apply."""
        return []

    def prompt(self, play: P, side: str) -> Prompt:
        raise NotImplementedError

    def citation(self, play: P) -> str:
        """Its `rule`, unless that depends on the position."""
        return self.rule or play.setting.rulebook.table(TableRule.MAIL)

    def preview(self, play: P) -> Note | None:
        """What the choices made so far would come to."""
        return None

    def hints(self, play: P, side: str) -> dict[Action, str]:
        """A few characters to show with an action, such as its cost."""
        return {}

    def yet_to_act(self, play: P, side: str) -> list[str]:
        """The units that have yet to act in this phase, and could."""
        return [action.unit for action in self.offers(play, side) if action.verb == "select"]

    def mended(self, play: P) -> Self | None:
        """This step after an override has moved or removed units; None to drop it."""
        return self

    def overrule(self, play: P, what: str, value: str) -> None:
        """Set the `column` or the `result` of the combat in hand."""
        rule = play.setting.rulebook.table(TableRule.OVERRIDE)
        raise Refused(objection("There is no combat whose {what} could be set.", rule, what=what))


class Automatic(Step[P], frozen=True):
    def proceed(self, play: P) -> bool:
        play.finish()
        self.run(play)
        return True

    def run(self, play: P) -> None:
        raise NotImplementedError


class Decision(Step[P], frozen=True):
    """One side chooses. The step stays until a verb calls `play.finish()`."""

    side: str

    def sides(self, play: P) -> Sequence[str]:
        return (self.side,)


class Chance(Step[P], frozen=True):
    """Chance is a player, so rules code needs no random source."""

    word: ClassVar[str] = "draw"

    def outcomes(self, play: P) -> Sequence[str]:
        """Equally likely outcomes. One that is likelier is listed more than once."""
        raise NotImplementedError

    def happen(self, play: P, outcome: str) -> None:
        raise NotImplementedError

    def stake(self, play: P) -> Stake | None:
        """None if the outcomes are not numbers, or none is plainly better for one side."""
        return None

    def sides(self, play: P) -> Sequence[str]:
        return (CHANCE,)

    def offers(self, play: P, side: str) -> list[Action]:
        return [Action(self.word, words=(each,)) for each in dict.fromkeys(self.outcomes(play))]

    def hints(self, play: P, side: str) -> dict[Action, str]:
        outcomes = list(self.outcomes(play))
        return {
            action: f"{outcomes.count(action.words[0])} in {len(outcomes)}"
            for action in self.offers(play, side)
        }

    def settle(self, play: P, outcome: str) -> None:
        play.finish()
        play.count_roll()
        self.happen(play, outcome)

    def _typed(self, play: P, action: Action) -> None:
        possible = tuple(dict.fromkeys(self.outcomes(play)))
        if action.words[0] not in possible:
            rule = play.setting.rulebook.table(TableRule.DICE)
            raise Refused(objection("The possible outcomes are {able}.", rule, able=possible))
        self.settle(play, action.words[0])


class Draw(Chance[P], frozen=True):
    @verb("draw CHIT")
    def draw(self, play: P, side: str, action: Action) -> None:
        self._typed(play, action)


class Roll(Chance[P], frozen=True):
    word: ClassVar[str] = "roll"
    faces: ClassVar[tuple[str, ...]] = ("1", "2", "3", "4", "5", "6")

    def outcomes(self, play: P) -> Sequence[str]:
        return self.faces

    def happen(self, play: P, outcome: str) -> None:
        self.rolled(play, int(outcome))

    def rolled(self, play: P, die: int) -> None:
        raise NotImplementedError

    @verb("roll DIE")
    def roll(self, play: P, side: str, action: Action) -> None:
        self._typed(play, action)
