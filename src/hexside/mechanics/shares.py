"""Shares of a number, as numbers.toml gives them."""


def percent(value: int, share: int) -> int:
    """That many per cent of a value, rounded up."""
    return -(-value * share // 100)
