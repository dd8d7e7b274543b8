import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Play makes many short-lived objects, and each full collection goes through all the games' tables.
gc.set_threshold(50_000, 10, 10)


def pytest_addoption(parser):
    words = "run tests/conformance on this game alone: a folder, or an installed game's id"
    parser.addoption("--game", action="append", default=[], help=words)
