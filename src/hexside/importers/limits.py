"""How much a module may hold. docs/importing.md states each of these."""

from hexside.core.errors import InputError

MIB = 2**20

MAX_ARCHIVE_BYTES = 4096 * MIB
MAX_ENTRIES = 100_000
MAX_DIRECTORY_BYTES = 32 * MIB
MAX_EXPANDED_BYTES = 8192 * MIB
FREE_EXPANSION = 512 * MIB
MAX_EXPANSION = 20
"""An archive may unpack to this many times its size, and FREE_EXPANSION more."""

MAX_XML_BYTES = 128 * MIB
MAX_XML_DEPTH = 100
MAX_XML_ELEMENTS = 500_000

MAX_LAYERS = 50
MAX_LAYER_PIXELS = 4_000_000
MAX_JOINED_PIXELS = 2_000_000_000

MAX_BOARDS = 2_000
MAX_TILES = 100
MAX_HEXES = 500_000
MAX_ZONE_STEPS = 10_000_000

MAX_PIECES = 50_000
MAX_PIECE_CHARACTERS = 1_000_000
MAX_TRAITS = 5_000
MAX_ALL_TRAITS = 5_000_000
MAX_DECODED_CHARACTERS = 1_000_000_000
MAX_PROTOTYPE_DEPTH = 50

MAX_SETUPS = 1_000
MAX_PLACINGS = 1_000_000
MAX_SAVE_BYTES = 128 * MIB
MAX_ALL_SAVE_BYTES = 4096 * MIB
MAX_SAVE_COMMANDS = 1_000_000
MAX_ALL_SAVE_COMMANDS = 20_000_000


class OverLimitError(InputError):
    """Ends the import, where a lesser fault would only leave a part out."""


class Allowance:
    """A limit on something that is used up a little at a time."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit, self._left, self._what = limit, limit, what

    def spend(self, amount: int = 1) -> None:
        self._left -= amount
        if self._left < 0:
            raise OverLimitError(f"it is over the limit of {self._limit:,} {self._what}.")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise OverLimitError(
            f"{what} {size / MIB:,.0f} MiB, over the limit of {limit // MIB:,} MiB."
        )
