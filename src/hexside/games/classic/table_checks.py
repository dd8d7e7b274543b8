"""A combat table that does not agree with game.toml, where either may be the one at fault."""

from collections.abc import Callable, Iterable, Sequence

from hexside.components.headings import are_bands, are_odds
from hexside.components.problems import AlreadyNotedError, warn
from hexside.components.tables import Table
from hexside.core.errors import InputError
from hexside.games.classic.outcomes import Outcomes
from hexside.games.classic.settings import Settings
from hexside.games.classic.terrain import Kind
from hexside.mechanics.odds import read_cell

_DICE = "Say what is rolled under [combat] in game.toml, with `dice`, `faces` and `from_zero`."


def check_table(
    table: Table, settings: Settings, kinds: Iterable[Kind], totals: Sequence[int]
) -> None:
    """`totals` are what the dice can show, in order."""
    headings, place = table.header[1:], f"{table.file}, row {table.header_line}"
    if settings.combat.table == "odds" and are_bands(headings) and not are_odds(headings):
        raise InputError(
            f"{place}: the headings are not odds such as 3:1. If they are attack less defence, say "
            'table = "differential" under [combat] in game.toml.'
        )
    if settings.combat.table == "differential" and all(":" in each for each in headings):
        raise InputError(
            f'{place}: the headings are odds, but game.toml says table = "differential". '
            'Make that "odds", or head the columns -1, 0, +1 and so on.'
        )
    low, high = int(table.rows[0][0]), int(table.rows[-1][0])
    spans = f"the rows run from {low} to {high}, and the dice from {totals[0]} to {totals[-1]}"
    if low > totals[0] and high > totals[-1] and "<" not in table.open_ends:
        raise InputError(f"{table.place(0)}: {spans}. {_DICE}")
    if high > totals[-1] and not _modifies_rolls(settings, kinds):
        warn(f"{table.place(-1)}: {spans}, and nothing modifies a roll", _DICE)


def result_reader(outcomes: Outcomes) -> Callable[[str], str]:
    """An unknown code is one mistake, and not one in each cell that has it."""
    reported: set[str] = set()

    def read(cell: str) -> str:
        try:
            return read_cell(cell, outcomes.read)
        except InputError:
            if (code := outcomes.unknown_in(cell)) in reported:
                raise AlreadyNotedError from None
            reported.add(code)
            raise

    return read


def _modifies_rolls(settings: Settings, kinds: Iterable[Kind]) -> bool:
    effects = settings.night, settings.demoralisation, settings.supply
    return (
        settings.air.effect == "die"
        or any(each.die for each in (*effects, *settings.weather.kinds.values()))
        or any(kind.die for kind in kinds)
    )
