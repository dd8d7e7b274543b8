"""Retreats as they are played and explained. test_routes.py checks the routes themselves."""

from central_command.gulf import DEFILE, GUNSHIP, TRANSPORT, Table, cites, iranian, soviet, us


def beaten(result="R1", **units):
    table = Table("attack", "soviet", tanks=soviet("1009", "tank", attack=4), **units)
    return table.play("attack 1010, commit tanks, declare, done").override(f"result {result}")


def retreats(table):
    return [(*note.facts["units"], cites(note)) for note in table.all_said("retreat to")]


def test_the_owner_chooses_among_the_cheapest_and_is_told_why_not_another():
    table = beaten(terrain={"1011": "rough"}, rifles=us("1010"))
    assert table.due == ("us", "retreat") and table.offers("retreat") == ["0911", "1111"]
    assert table.refuses("retreat 1011", "13.0a") == {"cost": "2", "least": "1"}
    table.refuses("retreat 1110", "zoc retreat", "enemy zone")
    table.refuses("retreat 1012", "retreat", "No retreat of 1")
    assert table.play("retreat 0911")["rifles"].hex == "0911"
    assert retreats(table) == [("rifles", "13.0a")]


def test_a_retreat_is_as_long_as_its_result():
    """CC-base-retreat."""
    table = beaten("R2", rifles=us("1010"))
    table.refuses("retreat 1011", "retreat", "No retreat of 2")
    assert table.play("retreat 1012").said("retreat to").facts["route"] == ("1010", "1011", "1012")


def test_engineers_and_helicopters_go_last_and_a_mounted_p_with_its_c():
    table = beaten(
        terrain=DEFILE,
        cobra=us("1010", GUNSHIP),
        engineer=us("1010", "engineer"),
        marines=us("1010", partner="tractors"),
        tractors=us("1010", "amphibious"),
    )
    order = [each[:-1] for each in retreats(table)]
    assert order == [("tractors", "marines"), ("cobra",), ("engineer",)]


def test_a_p_walks_away_from_a_c_that_is_trapped():
    pair = {"lvt": us("1010", "amphibious"), "marines": us("1010", partner="lvt")}
    table = beaten(terrain=DEFILE | {"1011": "mountain"}, **pair)
    assert table.cited("cannot retreat") == "retreat" and table["lvt"].eliminated
    assert (table["marines"].hex, table["marines"].mounted) == ("1011", False)


def test_a_trapped_unit_cites_enemy_air_only_for_a_helicopter_beside_it():
    def trapped(kind, air):
        others = {"blocker": soviet("1011"), "migs": soviet(kind="air", over=air)}
        return beaten(terrain=DEFILE, unit=us("1010", kind), **others).cited("cannot retreat")

    assert trapped(GUNSHIP, "1111") == "retreat 8.0"
    assert trapped(GUNSHIP, "1515") == trapped("infantry", "1111") == "retreat"


def test_a_helicopter_is_told_whether_air_or_troops_bar_its_retreat():
    air = {f"migs-{where}": soviet(kind="air", over=where) for where in ("1009", "1011")}
    table = beaten(cobra=us("1010", GUNSHIP), **air)
    table.refuses("retreat 1011", "8.0 retreat")
    table.refuses("retreat 1009", "flight retreat")


def test_a_garrison_surrenders():
    assert beaten(guards=iranian("1010")).cited("cannot retreat") == "garrisons"


def test_a_retreat_cites_whatever_opened_the_way():
    def clauses(kind="infantry", terrain=DEFILE, **others):
        table = beaten(terrain=terrain, unit=us("1010", kind), **others)
        return retreats(table)[0][-1]

    zone, cobra = soviet("1012"), us("1011", GUNSHIP)
    assert clauses(friend=cobra) == clauses(GUNSHIP, zone=zone) == "13.0a"
    assert clauses(zone=zone, friend=cobra) == "13.0a 13.0c"
    assert clauses(zone=zone, friend=cobra, ground=us("1011")) == "13.0a"
    assert clauses(zone=soviet("1012", TRANSPORT)) == "13.0a 12.3e"
    assert clauses(zone=soviet("1012", TRANSPORT), friend=cobra) == "13.0a 12.3e"
    river = DEFILE | {"1010-1011": "river"}
    assert clauses(terrain=river, friend=us("1011", "engineer")) == "13.0a 13.0b"


def test_with_no_engineer_a_river_traps_infantry():
    terrain = DEFILE | {"1010-1011": "river"}
    assert beaten(terrain=terrain, rifles=us("1010"))["rifles"].eliminated


def test_a_weak_transports_zone_makes_a_retreat_dearer_and_closed_ground_in_it_stays_closed():
    hips = soviet("1112", TRANSPORT)
    table = beaten(terrain={"1011": "marsh"}, armour=us("1010", "tank"), hips=hips)
    assert table["armour"].hex == "0911"


def test_the_ruling_names_the_hex_where_a_retreat_ends():
    table = beaten("R2", terrain=DEFILE, rifles=us("1010"))
    assert table.said("retreat to").facts["hex"] == "1012"


def test_a_weak_transport_opens_no_corridor_but_a_friend_beside_it_does():
    def survives(**friends):
        units = {"rifles": us("1010"), "zone": soviet("1012"), "huey": us("1011", TRANSPORT)}
        due = us(kind=GUNSHIP, arrives=2, entry=["0101"])
        return not beaten(terrain=DEFILE, due=due, **units, **friends)["rifles"].eliminated

    assert survives(friend=us("1011")) and not survives()


def test_a_far_hex_is_refused_for_its_distance_whatever_is_in_it():
    table = beaten(rifles=us("1010"), enemy=soviet("1015"))
    table.refuses("retreat 1015", "retreat", "No retreat of 1")


def test_a_p_that_overran_for_an_unarmed_c_is_thrown_back():
    pair = {"lvt": us("1009", "amphibious", attack=0), "marines": us("1009", partner="lvt")}
    table = Table(terrain=DEFILE, **pair, enemy=soviet("1010")).play("select lvt, overrun 1010")
    assert table.override("result AR")["marines"].hex == "1008"
