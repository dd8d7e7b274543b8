"""The route that answers a click, with the steps that it takes for a player."""

import random

import pytest
from starlette.testclient import TestClient

import hexside
from hexside.web.app import create_app
from hexside.web.forced import forced_step, take_forced
from hexside.web.store import Store


def wander(game, **options):
    """The short scenario, at each decision of random play."""
    game, pick = hexside.load_game(game), random.Random(1)
    match = game.start(game.scenarios[0], **({"seed": 1} | options))
    while not match.result:
        side = match.to_act[0]
        yield match, side
        match.play(side, pick.choice(match.legal_actions(side)))


@pytest.fixture
def seat(tmp_path):
    """Puts a match on a server, and gives a function that makes one seat's requests."""
    store = Store(tmp_path)
    client = TestClient(create_app(store), "http://127.0.0.1")

    def seat(match, side):
        key, tokens = store.add(match)
        headers = {"Authorization": f"Bearer {tokens[side]}"}
        return lambda path, body=None: client.request(
            "GET" if body is None else "POST",
            f"/api/v1/matches/{key}/{path}",
            json=body,
            headers=headers,
        )

    yield seat
    store.close()


def test_a_click_gets_the_table_and_only_the_drawings_that_it_lacks(seat):
    ask = seat(*next(wander("red-god-of-war")))
    first = ask("play", {}).json()
    body = {"actions": ["supply 41a", "fly", "done"], "since": 1, "held": list(first["art"])}
    response = ask("play", body)
    answer = response.json()
    assert (response.status_code, answer["played"], answer["refusal"]["legal"]) == (409, 1, False)
    assert not answer["art"].keys() & first["art"].keys()

    table, art = answer["table"], first["art"] | answer["art"]
    for piece in (*table["units"], *table["off_map"], *table["markers"]):
        piece["art"] = art[piece["art"]]
    assert table == ask("table?since=1").json()
    assert ask("play", {"since": -1}).status_code == 400


def test_forced_steps_keep_the_players_undo_and_selection():
    taken, held = set(), 0
    for match, side in wander("red-god-of-war"):
        if not (step := forced_step(match, side)):
            continue
        assert not match.show(side)["prompt"]["chosen"] or len(match.legal_actions(side)) == 1
        trial = match.copy()
        steps = take_forced(trial, side)
        assert trial.can_undo(side) or not match.can_undo(side)
        taken |= {each.action.split()[0] for each in steps}
        held += step.action == "done" and not steps
    assert {"commit", "done"} <= taken and held


def test_nothing_is_forced_among_secret_orders():
    alone = [
        forced_step(match, side)
        for match, side in wander("desert-war")
        if len(match.legal_actions(side)) == 1
    ]
    assert alone and not any(alone)


def test_a_public_look_back_leaves_out_the_seats_own_orders(seat):
    match, side = next((m, s) for m, s in wander("desert-war") if m.show(s)["plots"])
    ask, last = seat(match, side), len(match.log(side)) - 1
    own, public = ask(f"table?at={last}").json(), ask(f"table?at={last}&public=1").json()
    assert own["plots"] and not public["plots"]
    assert [unit["hex"] for unit in own["units"]] == [unit["hex"] for unit in public["units"]]
    assert ask(f"table?at={last + 1}&public=1").status_code == 400
