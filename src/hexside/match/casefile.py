"""Writing a case as a person would: one line for each unit, and one table for each step."""

from typing import Any

from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.match.cases import Case


def case_text(case: Case) -> str:
    import tomlkit

    def inline(value: Any) -> Any:
        if isinstance(value, list):
            items = tomlkit.array()
            items.extend(map(inline, value))
            return items
        if not isinstance(value, dict):
            return value
        table = tomlkit.inline_table()
        table.update(entries(value))
        return table

    def entries(table: dict[str, Any]) -> dict[str, Any]:
        return {key: inline(value) for key, value in table.items() if value is not None}

    stated = plain(case)
    tables = {key: stated.pop(key) for key in ("conditions", "terrain", "units") if key in stated}
    steps = stated.pop("steps", [])
    try:
        document = entries(stated) | {key: entries(table) for key, table in tables.items()}
        return tomlkit.dumps(document | ({"steps": list(map(entries, steps))} if steps else {}))
    except (ValueError, TypeError) as error:
        raise InputError(f"The case cannot be written as TOML: {error}.") from None
