"""What a game tells the computer players. It is given only positions that its side can see."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from hexside.core.action import Action
from hexside.core.step import P

Deed = Sequence[Action]
"""Actions that belong together, such as selecting a unit and moving it."""

Plan = Mapping[str, Any]
"""A choice for each unit, or for each group of units that acts as one."""

Guess = Mapping[str, Sequence[Action]]
"""For each other side, the actions that would write its secret orders."""

C = TypeVar("C", bound=Hashable)


class Problem(ABC, Generic[C]):
    """A whole phase as one choice for each unit, for the planner to search."""

    choices: Mapping[str, Sequence[C]]
    """The likeliest first. The search starts from the first of each."""
    effort: int = 1
    """The work in one call of `worth`, in units of about a tenth of a millisecond."""

    @abstractmethod
    def worth(self, plan: Mapping[str, C]) -> float:
        """What the plan can be expected to gain, by the exact odds. Only differences matter."""

    @abstractmethod
    def deeds(self, plan: Mapping[str, C]) -> list[Deed]:
        """In order. One that has become illegal is passed over. After the last, or any roll of
        the dice, the planner asks again, so a plan should end by ending its phase."""

    def schemes(self, plan: Mapping[str, C]) -> Iterable[Mapping[str, C]]:
        """Changes that pay only if made together, such as massing for an attack."""
        return ()


class Advice(ABC, Generic[P]):
    """For one side in one game. It may keep what it has worked out, but never a die or a secret."""

    def __init__(self, side: str, random: Callable[[], float]) -> None:
        self.side = side
        self.random = random
        """The player's own, for breaking ties and varying its play."""

    @abstractmethod
    def glance(self, play: P, actions: Sequence[Action]) -> Deed:
        """What a fair player would do next, judging one unit or one attack at a time.

        It is legal at any decision of this side, even with a selection in hand, and a run of them
        ends the phase. It leaves the position as it was.
        """

    @abstractmethod
    def value(self, play: P) -> float:
        """The side's likely lead at the end, in victory points."""

    def problem(
        self, play: P, actions: Sequence[Action], guesses: Sequence[Guess]
    ) -> Problem[Any] | None:
        """This decision and the rest of its phase as a whole, if it is worth planning."""
        return None

    def options(self, play: P, actions: Sequence[Action]) -> Sequence[Deed]:
        """Where there is no `problem`: a few deeds to play out through every fall of the dice."""
        return ()

    def phase(self, play: P) -> object:
        """What tells like phases of one turn apart, where the steps to come do not."""
        return None

    def is_quiet(self, play: P) -> bool:
        """Whether a look ahead can stop here, with nothing half done."""
        return bool(play.state.stack[-1].is_phase)
