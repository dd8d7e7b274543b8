"""The list of units that can be picked up, as it is kept from one action to the next."""

from central_command.gulf import Table, soviet, us

from hexside.games.central_command.movement import objections_to_selecting
from hexside.games.central_command.roster import roster

DUE = {"arrives": 1, "entry": ["0101"]}


def tried(play):
    """The units that are put to the rules in making the list."""
    names = []

    def objections(play, side, unit):
        names.append(unit.id)
        return objections_to_selecting(play, side, unit)

    roster(play, "us", objections)
    return names


def test_only_units_that_might_move_are_tried_and_again_only_when_they_change():
    match = (
        Table(
            lvt=us("1010", "amphibious"),
            marines=us("1010", partner="lvt"),
            spent=us("0505"),
            due=us(**DUE),
            late=us(**DUE | {"arrives": 2}),
            lost=us(eliminated=True),
            jets=us(kind="air"),
            enemy=soviet("1515"),
        )
        .play("select spent, hold")
        .match
    )
    play = match.rules.position(match.position.state.copy())
    assert tried(play) == ["lvt", "due"] and tried(play) == []
    play.change(play.units["marines"], mounted=False)
    assert tried(play) == ["marines"] and tried(play) == []


def test_only_a_sides_own_p_on_the_map_may_dismount_and_in_the_order_of_the_counters():
    def pair(name, side, where="", **fields):
        carrier = side(where, "motorized", **fields)
        return {f"{name}-c": carrier, name: side(where, partner=f"{name}-c", **fields)}

    table = Table(
        **pair("late", us, **DUE | {"arrives": 2}),
        **pair("due", us, **DUE),
        **pair("ready", us, "1010"),
        **pair("enemy", soviet, "1515"),
    )
    assert table.offers("dismount") == ["ready"]
    table.override("move enemy-c 1516").override("add late-c 0505")
    assert table.offers("dismount") == ["late", "ready"]
