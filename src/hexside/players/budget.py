"""How much thinking is left."""

from time import monotonic


class Budget:
    """Counted in work, so that results repeat. A deadline, if there is one, cuts it short."""

    def __init__(self, work: int, seconds: float | None = None) -> None:
        self.work = work
        self._deadline = None if seconds is None else monotonic() + seconds

    def spend(self, work: int) -> bool:
        """Take some work, and say whether there was any left to take."""
        if self._deadline is not None and monotonic() > self._deadline:
            self.work = 0
        had = self.work > 0
        self.work -= work
        return had
