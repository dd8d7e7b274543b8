"""The movement phase: who may be selected, the two sides of a counter, and P and C."""

from central_command.gulf import GUNSHIP, RING, TRANSPORT, Table, soviet, us

PAIR = {"lvt": us("1010", "amphibious"), "marines": us("1010", "marine", partner="lvt")}
APART = PAIR | {"marines": PAIR["marines"] | {"mounted": False}}


def test_only_a_sides_own_movers_and_due_reinforcements_are_selected():
    table = Table(
        **PAIR,
        cobra=us("1012", GUNSHIP),
        due=us(arrives=1, entry=["1001"]),
        late=us(arrives=2, entry=["1001"]),
        lost=us(eliminated=True),
        jets=us(kind="air"),
        ship=us(kind="battleship"),
        guards=us("0505", "garrison"),
        bmp=soviet("1515", "bmp"),
        riders=soviet("1515", partner="bmp"),
    )
    assert table.offers() == [
        "dismount marines",
        "done",
        "select cobra",
        "select due",
        "select lvt",
    ]
    assert table.yet_to_act() == ["cobra", "due", "lvt"]
    table.refuses("select bmp", "movement", "not yours")
    table.refuses("select lost", "movement", "not yours")
    table.refuses("select jets", "movement", "does not move")
    table.refuses("select ship", "movement", "does not move")
    table.refuses("select guards", "garrisons", "does not move")
    table.refuses("select marines", "carriers", "is mounted")
    table.refuses("dismount riders", "carriers")
    table.refuses("dismount lvt", "carriers")


def test_one_unit_is_selected_at_a_time():
    """CC-base-movement."""
    table = Table(**PAIR, rifles=us("0505", movement=5)).play("select rifles")
    assert table.said("movement points").facts["allowance"] == "5"
    for action in ("select lvt", "dismount marines", "done"):
        table.refuses(action, "movement", "is selected")
    assert table.yet_to_act() == ["lvt", "rifles"]


def test_a_unit_that_stays_has_had_its_move():
    """CC-base-movement."""
    table = Table(rifles=us("1010"), due=us(arrives=1, entry=["1001"]))
    assert table.play("select rifles, hold").cited("stays where it is") == "movement"
    table.refuses("select rifles", "movement", "has moved")
    assert table.play("select due, hold").cited("waits off the map") == "movement"
    table.refuses("select due", "arrivals", "next turn")
    assert table.offers() == ["done"]


def test_each_side_moves_afresh_in_each_turn():
    table = Table(rifles=us("0505"), due=us(arrives=2, entry=["1001"]), tanks=soviet("1515"))
    table.play("select rifles, move 0506, done")
    assert table.offers("select") == ["tanks"]
    table.play("select tanks, move 1514, done")
    assert table.offers("select") == ["due", "rifles"]


def test_what_a_selected_unit_may_do():
    """CC-base-movement."""
    table = Table(rifles=us("1010", movement=1), cobra=us("1010", GUNSHIP, movement=1))
    moves = [f"move {where}" for where in RING]
    assert table.play("select rifles").offers() == ["airhead", "deselect", "hold", *moves]
    table.refuses("flip", "sides", "only one side")
    table.refuses("enter 1001", "arrivals", "is on the map")
    assert table.play("deselect, select cobra").offers() == ["deselect", "hold", *moves]


def test_a_reinforcement_arrives_before_it_does_anything():
    table = Table(due=us(arrives=1, entry=["1001"])).play("select due")
    assert table.offers() == ["deselect", "enter 1001", "hold"]
    table.refuses("move 1001", "arrivals", "must arrive first")


def test_a_mounted_p_ends_on_the_same_side_as_its_c():
    carrier = us("1010", "amphibious", back_movement=10)
    for rider, mobile in (
        ({"back_movement": 4}, True),
        ({"back_movement": 4, "mobile": True}, True),
        ({}, False),
    ):
        table = Table(lvt=carrier, marines=us("1010", partner="lvt", **rider))
        table.play("select lvt, flip")
        assert table["lvt"].mobile and table["marines"].mobile is mobile


def test_a_reinforcement_flips_before_it_enters_and_not_after():
    table = Table(due=us(arrives=1, entry=["1001"], back_movement=10))
    assert table.play("select due, flip").cited("mobile side") == "17.0a"
    assert table.play("enter 1001").cited("enters") == "17.0b 17.0a"
    table.play("select due").refuses("flip", "sides", "spent a point")


def test_a_p_mounts_only_its_own_c_in_its_own_hex():
    table = Table(
        **APART,
        rifles=us("1010"),
        truck=us("0505", "motorized"),
        far=us("0506", partner="truck"),
    )
    for unit in ("lvt", "rifles", "far"):
        table.play(f"select {unit}").refuses("mount", "carriers", "its own C")
        table.play("deselect")
    assert table.play("select marines, mount")["marines"].mounted
    assert table.offers("dismount") == ["marines"]
    assert not table.play("dismount marines")["marines"].mounted
    table.play("select lvt, hold, select marines").refuses("mount", "carriers", "has moved")


def test_a_p_off_the_map_neither_mounts_nor_dismounts():
    due = {"hex": "", "arrives": 1, "entry": ["1001"]}
    table = Table(**{name: unit | due for name, unit in PAIR.items()})
    table.refuses("dismount marines", "carriers")
    assert table.play("select lvt, enter 1001").offers("dismount") == ["marines"]
    table = Table(**{name: unit | due for name, unit in APART.items()})
    table.play("select marines").refuses("mount", "carriers", "its own C")


def test_a_c_leaves_a_dismounted_p_behind_and_free_to_move():
    table = Table(**APART).play("select lvt, move 1012")
    assert table["marines"].hex == "1010" and table.offers("select") == ["marines"]


def test_a_helicopter_is_spent_by_its_flight():
    table = Table(huey=us("1010", TRANSPORT)).play("select huey, move 1013")
    assert table.cited("flies") == "flight" and table.said("flies").facts["cost"] == "3"
    table.refuses("select huey", "movement", "has moved")


def test_waived_a_unit_moves_again_but_not_after_a_lift():
    table = Table(warn=("CC-base-movement",), huey=us("1010", TRANSPORT), rifles=us("1010"))
    table.play("select huey, lift rifles, move 1012, hold")
    table.refuses("select huey", "7.4 movement")
    assert table.warns("select rifles") == ["movement"]


def test_a_transport_is_offered_each_stack_that_needs_a_delivery():
    table = Table(huey=us("1010", TRANSPORT), rifles=us("1012")).play("select huey")
    assert table.offers("deliver") == ["1012"]


def test_waived_a_unit_that_stayed_on_the_map_is_selected_again():
    table = Table(warn=("CC-base-movement",), rifles=us("1010")).play("select rifles, hold")
    assert table.warns("select rifles") == ["movement"]
