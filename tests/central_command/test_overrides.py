"""What an override does to Central Command's counters and tracks."""

from central_command.gulf import Table, iranian, us


def is_refused(table, override, words):
    ruling = table.match.check("us", f"override {override}")
    return not ruling.legal and words in ruling.text


def test_only_a_counter_with_two_sides_is_flipped():
    table = Table(plain=us("0505"), sided=us("0505", back_movement=10))
    assert is_refused(table, "flip plain", "only one side")
    assert table.override("flip sided")["sided"].movement == 10


def test_a_unit_is_removed_and_brought_back():
    table = Table(rifles=us("0505"), jets=us(kind="air", eliminated=True), other=us("0101"))
    assert table.override("remove rifles")["rifles"].eliminated
    assert table.offers("select") == ["other"]
    table.override("add rifles 0707").override("add jets 0707")
    assert (table["rifles"].hex, table["rifles"].eliminated) == ("0707", False)
    assert (table["jets"].hex, table["jets"].eliminated) == ("", False)
    assert table.offers("select") == ["other", "rifles"]


def test_a_reinforcement_that_is_added_brings_its_p_and_is_due_no_longer():
    due = {"arrives": 5, "entry": ["0101"]}
    table = Table(lvt=us(kind="amphibious", **due), marines=us(partner="lvt", **due))
    table.override("add lvt 0707")
    for unit in (table["lvt"], table["marines"]):
        assert (unit.hex, unit.arrives, unit.entry) == ("0707", 0, ())


def test_a_new_unit_is_offered_at_once_and_has_no_partner():
    table = Table(rifles=us("0505"))
    assert table.offers("select") == ["rifles"]
    assert is_refused(table, "add lvt 0707 side=us type=amphibious partner=rifles", "partner")
    assert table.override("add tanks 0707 side=us type=tank").offers("select") == [
        "rifles",
        "tanks",
    ]


def test_a_p_that_is_moved_alone_dismounts():
    table = Table(lvt=us("0505", "amphibious"), marines=us("0505", partner="lvt"))
    assert not table.override("move marines 0707")["marines"].mounted
    assert table["lvt"].hex == "0505"


def test_a_neutral_garrison_that_is_moved_takes_nothing():
    table = Table(terrain={"1011": "airfield"}, guards=iranian("1010"), rifles=us("0505"))
    assert table.override("move guards 1011").tracks.control == {}


def test_the_chemical_attacks_and_the_tunnel_are_set():
    table = Table(rifles=us("0505")).override("track chemical 3").override("track tunnel blocked")
    assert (table.tracks.chemical, table.tracks.tunnel_blocked) == (3, True)
    assert not table.override("track tunnel open").tracks.tunnel_blocked
