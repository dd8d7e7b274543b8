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
