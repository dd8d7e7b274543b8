"""The rulebook, the player aid, and the start page's ways into a game."""

import re

import pytest
from playwright.sync_api import expect

SHIPPED = ["central-command", "desert-war", "red-god-of-war", "ss-panzer", "world-war-3"]


@pytest.fixture
def visit(profile, server):
    """Goes straight to an address, without the start page."""
    page, errors = profile.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))

    def visit(address):
        page.goto(f"{server.address}#{address}")
        return page

    yield visit
    assert errors == []


def pages_of(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_the_book_is_searched_by_printed_number_and_by_word(visit):
    page = visit("book/world-war-3")
    page.get_by_label("Diagrams").uncheck()
    erratum = page.locator('[data-place="WW3-13.18a"]')
    entry = page.locator(".entry", has=erratum).locator("article")
    expect(entry.first).to_have_attribute("data-place", "WW3-base-naval-zones")
    expect(erratum.locator(".origin")).to_contain_text("Errata")
    assert pages_of(page.pdf()) > 4

    search = page.get_by_role("searchbox")
    search.fill("13.1")
    expect(erratum.locator(".printed-number mark")).to_have_text("13.1")
    expect(page.locator('[data-place="WW3-21.75"]')).to_have_count(0)
    search.fill("3.18")
    expect(page.get_by_role("status")).to_have_text("No rules found.")
    search.fill("<b>(*\\")
    expect(page.locator("article")).to_have_count(0)
    search.fill("cruise AMERICAN")
    expect(erratum.locator("header mark")).to_have_text(["American", "cruise"])
    erratum.get_by_role("link", name="Naval zones").click()
    expect(entry.first).to_be_focused()
    assert page.url.endswith("#book/world-war-3/WW3-base-naval-zones")


def test_a_link_opens_a_rule_and_only_its_neighbours_diagrams_are_drawn(visit):
    page = visit("book/red-god-of-war/RGW-base-zoc")
    rule = page.locator('[data-place="RGW-base-zoc"]')
    expect(rule.locator("img")).to_have_count(3, timeout=20_000)
    expect(rule.get_by_role("heading")).to_be_in_viewport()
    assert page.locator(".example").first.get_attribute("data-loaded") is None
    rule.get_by_role("button", name="more examples").click()
    link = rule.get_by_role("link", name="Open on the desk").nth(3)
    expect(link).to_be_focused()
    expect(link).to_have_attribute("href", re.compile(r"^#desk/red-god-of-war/case/[\w.-]+$"))


@pytest.mark.parametrize("game", SHIPPED)
def test_the_aid_fits_one_page(visit, game):
    page = visit(f"aid/{game}")
    sheet = page.locator(".fitted .aid-page")
    expect(sheet.get_by_text("Stand-in chart").first).to_be_visible(timeout=20_000)
    assert sheet.evaluate("e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth")
    assert sheet.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 8 * 96 / 72
    assert [pages_of(page.pdf(format=paper)) for paper in ("A4", "Letter")] == [1, 1]


def test_a_guided_game_is_listed_downloaded_and_opened_again(player, tmp_path):
    page = player.page
    player.game.get_by_role("button", name="Guided first turn").click()
    page.wait_for_url(re.compile("#match/"))
    first = page.url
    assert page.evaluate("JSON.parse(Object.values(localStorage).find(v => v.includes('seats')))")[
        "guided"
    ]
    page.go_back()
    saved = page.get_by_role("region", name="Your games")
    expect(saved).to_contain_text(re.compile(r"Turn 1 of \d+ · \w+ to act"), timeout=20_000)
    with page.expect_download() as download:
        saved.get_by_role("button", name="Download").click()

    wrong = tmp_path / "notes.txt"
    wrong.write_text("not a record\n")
    page.get_by_label("Record file").set_input_files(wrong)
    expect(page.get_by_role("alert")).to_contain_text("notes.txt could not be opened")
    player.expect_errors("400")
    page.get_by_label("Record file").set_input_files(download.value.path())
    page.wait_for_url(re.compile("#match/"))
    assert page.url != first


def test_the_search_knows_the_hobbys_words_and_settles_for_most_of_them(visit):
    page = visit("book/red-god-of-war")
    page.get_by_label("Diagrams").uncheck()
    search, marks = page.get_by_role("searchbox"), page.locator("article mark")
    for typed, meant in {"defense": "defence", "ZOC": "zone", "MP": "allowance"}.items():
        search.fill(typed)
        expect(marks.filter(has_text=meant).first).to_be_attached()
    search.fill("retreat zeppelin")
    expect(page.get_by_role("status")).to_contain_text("these are the nearest")
    search.fill("zeppelin")
    expect(page.locator(".book-nothing")).to_contain_text("Try another word")
