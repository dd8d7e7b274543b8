import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.driver import CHROMIUM_FLAGS, Player, Server

# The shell is Chromium without its windows, and costs less to run.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SCREEN = {"width": 1280, "height": 720}

# A busy machine is slow, and no test here is of speed.
expect.set_options(timeout=30_000)


# Not for the session: Playwright keeps an event loop running, which other tests must not inherit.
@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = f"the page's tests need one of these on PATH: {', '.join(BROWSERS)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"))
    yield server
    server.stop()


@pytest.fixture
def profile(chromium):
    """A browser's own storage. With motion reduced, the map is where it is going at once."""
    with chromium.new_context(viewport=SCREEN, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def other_profile(chromium):
    """The browser of a player who is somewhere else."""
    with chromium.new_context(viewport=SCREEN, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def player(profile, server):
    player = Player(profile.new_page(), server)
    yield player
    assert player.errors == []
