"""The page's files: listed, joined, and kept by the browser only while they are current."""

import asyncio
import re

import httpx
import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware

from hexside.web.assets import STATIC, Edition, routes
from hexside.web.guard import Guard
from hexside.web.settings import Settings


@pytest.fixture
def get(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "index.html").write_text('<head><script src="/static/js/main.js"></script></head>')
    (tmp_path / "js/main.js").write_text("first")
    app = Starlette(routes=routes(tmp_path), middleware=[Middleware(Guard, None, Settings())])

    async def ask(path):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.get(f"http://localhost{path}")

    return lambda path: asyncio.run(ask(path))


def script_of(get):
    page = get("/")
    assert page.headers["cache-control"] == "no-cache"
    return re.search('src="(.*?)"', page.text)[1]


def test_an_edited_file_has_a_new_address_and_only_that_is_kept(get, tmp_path):
    old = script_of(get)
    assert script_of(get) == old
    (tmp_path / "js/main.js").write_text("second")
    new = get(script_of(get))
    assert "second" in new.text and "immutable" in new.headers["cache-control"]
    assert get(old).headers["cache-control"] == "no-cache"
    assert get(old.replace("main", "missing")).status_code == 404


def test_every_module_is_in_the_bundle_of_some_screen():
    texts = {path: raw.decode() for path, raw in Edition(STATIC).files.items() if ".js" in path}
    bundles = {path: text for path, text in texts.items() if "$modules" in text}
    held = {path: re.findall(r'^\$modules\["(.*?)"', text, re.M) for path, text in bundles.items()}
    assert not any("/desk/" in path for path in held["js/table/screen.js"])
    assert set().union(*held.values()) == {path for path in texts if not path.endswith("types.js")}
    for text in bundles.values():
        assert re.findall("^(?:import|export) .{5}", text, re.M) == ["export const"]


def test_the_style_sheets_come_as_one():
    joined = Edition(STATIC).files["css/page.css"].decode()
    assert "@import" not in joined
    for sheet in set(STATIC.glob("css/*.css")) - {STATIC / "css/page.css"}:
        assert sheet.read_text("utf-8").rpartition('.css");')[2] in joined
