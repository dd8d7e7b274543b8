"""The reaction phase: helicopters fly, and artillery and air join the defence."""

from central_command.gulf import GUNSHIP, TRANSPORT, Table, soviet, us

ATTACK = "attack 1010, commit tanks, declare"
SECOND = {"flank": soviet("0504"), "post": us("0505")}
AND_SECOND = "attack 0505, commit flank, declare"


def reacting(script=ATTACK, **units):
    tanks = soviet("1009", "tank", attack=4, branch="motor-rifle")
    table = Table("combat", "soviet", tanks=tanks, rifles=us("1010"), **units)
    return table.play(f"{script}, done")


def test_which_helicopters_react():
    table = reacting(
        edge=us("1020", GUNSHIP),
        beyond=us("2020", GUNSHIP),
        slow=us("1016", GUNSHIP, movement=3),
        short=us("1012", GUNSHIP, supplied=False),
        attacked=us("1010", GUNSHIP),
        due=us(kind=GUNSHIP, arrives=2, entry=["0101"]),
        hinds=soviet("1008", GUNSHIP),
    )
    assert table.due == ("us", "reaction") and table.offers() == ["done", "select edge"]
    table.refuses("select beyond", "reaction", "can reach no battle")
    table.refuses("select slow", "reaction", "can reach no battle")
    table.refuses("select short", "reaction", "out of supply")
    table.refuses("select attacked", "reaction", "under attack")
    for unit in ("rifles", "due", "hinds"):
        table.refuses(f"select {unit}", "reaction", "Only your helicopters")
    assert table.play("select edge").offers() == ["deselect", "move 1012"]
    table.refuses("move 1011", "flight", "out of reach")
    assert table.refuses("move 1013", "reaction", "must end within")["near"] == 2
    table.play("move 1012").refuses("select edge", "reaction", "already reacted")


def test_a_helicopter_ends_within_two_hexes_of_any_one_battle():
    table = reacting(f"{ATTACK}, {AND_SECOND}", **SECOND, cobra=us("0808", GUNSHIP))
    table.play("select cobra")
    # Nineteen hexes round each battle, but for the attacker's.
    assert len(table.offers("move")) == 2 * 18
    assert table.play("move 0505")["cobra"].hex == "0505"


def test_jamming_closes_only_the_hex_that_is_jammed():
    table = reacting(
        f"attack 1010, commit tanks, jam, declare, {AND_SECOND}",
        **SECOND,
        cobra=us("0808", GUNSHIP),
        guns=us("0808", "artillery", range=9),
        jets=us(kind="air"),
    )
    assert table.offers("defend") == ["guns 0505", "jets 0505", "jets 1010"]
    table.refuses("defend guns 1010", "jamming")
    table.play("select cobra").refuses("move 1010", "jamming")
    assert {"0505", "1011"} <= set(table.offers("move"))


def test_a_corridor_is_cited_for_a_fit_helicopter_in_a_zone_beside_the_battle():
    def clauses(where, kind=GUNSHIP, **stated):
        table = reacting(f"{ATTACK}, {AND_SECOND}", **SECOND, cobra=us("1012", kind), **stated)
        return table.play(f"select cobra, move {where}").cited("flies")

    assert clauses("1110") == "reaction 13.0c"
    assert clauses("1011") == clauses("1109") == clauses("1110", TRANSPORT) == "reaction"
    assert clauses("1110", off=("CC-13.0c",)) == "reaction"


def test_artillery_in_range_and_air_units_each_join_one_defence():
    table = reacting(
        f"{ATTACK}, {AND_SECOND}",
        **SECOND,
        edge=us("1014", "artillery"),
        beyond=us("1015", "artillery"),
        own=us("1010", "artillery", range=9),
        jets=us(kind="air"),
        cobra=us("1012", GUNSHIP),
        theirs=soviet("1009", "artillery"),
    )
    assert table.offers("defend") == ["edge 1010", "jets 0505", "jets 1010"]
    table.refuses("defend beyond 1010", "artillery", "beyond the range")
    table.refuses("defend own 0505", "15.1b")
    table.refuses("defend rifles 0505", "artillery", "not artillery")
    table.refuses("defend theirs 1010", "artillery", "not artillery")
    table.refuses("defend jets 1012", "reaction", "not under attack")
    table.play("select cobra")
    assert table.yet_to_act() == ["cobra", "edge", "jets"]
    for action in ("defend jets 1010", "done", "select cobra"):
        table.refuses(action, "reaction", "is selected")
    table.play("deselect, defend edge 1010, defend jets 0505")
    table.refuses("defend edge 1010", "part5b")
    table.refuses("defend jets 1010", "air", "has flown")
    assert (table["jets"].over, table["edge"].over) == ("0505", "")
    assert [battle.defense_support for battle in table.tracks.battles] == [("edge",), ("jets",)]


def test_artillery_under_an_air_strike_may_support_another_hex_but_not_its_own():
    def struck(*more):
        script = ", ".join([ATTACK, "attack 1012, commit migs", *more, "declare"])
        units = {"migs": soviet(kind="air"), "raiders": soviet("1013"), "jets": us(kind="air")}
        return reacting(script, guns=us("1012", "artillery"), **units)

    assert "guns 1010" in struck().offers("defend")
    struck().refuses("defend guns 1012", "15.1b")
    struck("commit raiders").refuses("defend guns 1010", "15.1b")


def test_waived_a_helicopter_flies_beyond_the_range_of_a_reaction():
    table = reacting(warn=("CC-base-flight",), cobra=us("1020", GUNSHIP)).play("select cobra")
    assert table.warns("move 1010") == ["flight"]


def test_with_two_battles_one_is_enough_to_pin_a_helicopter_or_to_open_a_corridor():
    helicopters = {"pinned": us("1010", GUNSHIP), "cobra": us("1012", GUNSHIP)}
    table = reacting(f"{ATTACK}, {AND_SECOND}", **SECOND, **helicopters)
    table.refuses("select pinned", "reaction", "under attack")
    assert table.play("select cobra, move 1110").cited("flies") == "reaction 13.0c"


def test_an_enemy_gun_that_stands_in_the_hex_attacked_is_still_not_the_defenders():
    table = reacting(cobra=us("1012", GUNSHIP)).override("remove rifles")
    table.override("add guns 1010 side=soviet type=artillery")
    table.refuses("defend guns 1010", "artillery", "not artillery of yours")
