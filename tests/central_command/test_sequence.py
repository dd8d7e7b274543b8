"""The order of the phases, and the end of a turn."""

from central_command.gulf import GUNSHIP, TRANSPORT, Table, soviet, us


def test_a_player_turn_asks_each_side_in_the_order_of_the_phases():
    table = Table(
        "",
        ship=us(kind="battleship"),
        jets=us(kind="air"),
        migs=soviet(kind="air"),
        rifles=us("1009"),
        tanks=soviet("1010"),
    )
    assert table.cited("Turn 1: the us player") == "sequence"
    asked = []
    for script in ["done"] * 4 + ["attack 1010, commit rifles, declare, done", "done"]:
        asked.append(" ".join(table.due))
        table.play(script)
    assert asked == [
        "us deployment",
        "us interdiction",
        "soviet interdiction",
        "us movement",
        "us declarations",
        "soviet reaction",
    ]
    assert table.play("3").cited("Turn 1: the soviet player") == "sequence"
    assert table.due == ("us", "deployment")
    assert table.play("done").due == ("soviet", "interdiction")


def test_nobody_is_asked_to_react_when_there_is_no_attack():
    table = Table(rifles=us("0505"), hinds=soviet("1010", GUNSHIP)).play("done")
    assert table.due == ("soviet", "movement")


def test_delivered_supply_ends_when_its_sides_next_turn_begins():
    table = Table(huey=us("0505", TRANSPORT), rifles=us("0505"), tanks=soviet("1515"))
    assert table.play("select huey, deliver 0505, done")["rifles"].air_supplied
    assert not table.play("done")["rifles"].air_supplied and table.match.turn == 2


def test_supply_is_not_traced_for_a_combat_phase_with_no_attack():
    table = Table("combat", conditions={"us": {"sources": ["0101"]}}, rifles=us("1515"))
    table.play("done")
    assert table.cited("has no supply line") == "sources supply"


def test_the_end_of_a_player_turn_clears_what_was_counted_in_it():
    due = us(arrives=1, entry=["drop", "airhead"])
    table = Table(
        terrain={"1010": "airfield"},
        conditions={"held": {"1010": "us"}},
        first=due,
        second=due,
        short=us("0505", cut=True),
        tanks=soviet("1515"),
    )
    table.play("select first, drop 1011, select second, enter 1010, done")
    tracks = table.tracks
    assert (tracks.phasing, tracks.drops, tracks.landings) == ("soviet", 0, 0)
    assert tracks.moved == tracks.entered == tracks.by_air == () and not table["short"].cut


def test_a_position_staged_in_a_phase_does_not_go_back_to_earlier_ones():
    table = Table("combat", jets=us(kind="air"), rifles=us("0505"), tanks=soviet("1515"))
    assert table.play("done").tracks.phasing == "soviet"


def test_each_lettered_phase_in_which_a_side_is_asked_is_a_phase_to_the_umpire():
    table = Table(
        "",
        ship=us(kind="battleship"),
        jets=us(kind="air"),
        migs=soviet(kind="air"),
        rifles=us("1009"),
        other=us("0505"),
        tanks=soviet("1010"),
        more=soviet("0506"),
    )
    attacks = "attack 1010, commit rifles, declare, attack 0506, commit other, declare, done"
    for script in ("done", "done", "done", "done", attacks, "done"):
        assert table.match.position.state.stack[-1].is_phase, table.due
        table.play(script)
    assert table.due == ("us", "ground-combat") and table.match.position.state.stack[-1].is_phase
