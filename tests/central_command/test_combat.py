"""Declaring attacks, and taking them in turn."""

from central_command.gulf import GUNSHIP, Table, iranian, soviet, us

FRONT = {"rifles": us("1009", attack=4), "enemy": soviet("1010")}


def test_a_target_is_an_enemy_next_to_a_unit_that_can_attack():
    table = Table(
        "combat",
        **FRONT,
        far=soviet("1515"),
        neutral=iranian("1008"),
        unarmed=us("0505", attack=0),
        facing=soviet("0506"),
        next_door=soviet("1516"),
    )
    assert table.offers() == ["attack 1008", "attack 1010", "done"]
    table.refuses("attack 1009", "attack", "no enemy")
    table.refuses("attack 1515", "attack", "no unit next to")
    table.refuses("attack 0506", "attack", "cannot attack")


def test_with_air_ready_any_enemy_on_land_is_a_target_once():
    table = Table(
        "combat",
        "soviet",
        terrain={"0101": "sea"},
        migs=soviet(kind="air"),
        more=soviet(kind="air"),
        ship=us("0101", "battleship"),
        far=us("1515"),
        near=us("0505"),
        friend=soviet("1010"),
    )
    assert table.offers("attack") == ["0505", "1515"]
    table.refuses("attack 0101", "battleship")
    table.play("attack 1515, commit migs")
    assert table.offers() == ["cancel", "commit more", "declare"]
    table.refuses("commit migs", "attack", "already in this attack")
    table.play("declare").refuses("attack 1515", "attack", "has been declared")
    assert (table["migs"].over, table.tracks.attacked) == ("1515", ())
    table.play("attack 0505").refuses("commit migs", "air", "has flown")


def test_who_may_be_committed():
    """CC-base-attack."""
    table = Table(
        "combat",
        terrain={"1010-1111": "water"},
        **FRONT,
        cobra=us("1011", GUNSHIP),
        jets=us(kind="air"),
        far=us("1008"),
        unarmed=us("1009", attack=0),
        guards=us("0910", "garrison"),
        across=us("1111"),
        due=us(arrives=2, entry=["0101"]),
        second=soviet("0911"),
    )
    table.play("attack 1010")
    assert table.offers() == ["cancel", "commit cobra", "commit jets", "commit rifles"]
    assert table.yet_to_act() == ["cobra", "jets", "rifles"]
    table.refuses("declare", "attack", "at least one")
    table.refuses("commit far", "attack", "not next to")
    table.refuses("commit guards", "garrisons")
    table.refuses("commit across", "terrain", "across the sea")
    for unit in ("unarmed", "due", "second"):
        table.refuses(f"commit {unit}", "attack", "cannot attack")
    table.play("commit rifles").refuses("commit rifles", "attack", "already in this attack")
    assert table.play("cancel").due == ("us", "declarations") and not table.tracks.battles


def test_a_unit_attacks_once_and_its_stack_may_split():
    table = Table("combat", **FRONT, mate=us("1009"), apart=us("1007"), second=soviet("1008")).play(
        "attack 1010, commit rifles"
    )
    assert table.cited("joins") == "attack"
    assert table.play("declare").said("is declared").facts["odds"] == "4:1"
    table.play("attack 1008").refuses("commit rifles", "part5a")
    assert table.play("commit apart").cited("joins") == "attack"
    assert table.play("commit mate").cited("joins") == "attack part5c"
    assert table.play("declare, done").said("Attacks declared").facts["count"] == 2


def test_those_yet_to_attack_have_odds_that_are_allowed():
    table = Table(
        "combat",
        **FRONT,
        weak=us("0505"),
        strong=soviet("0506", defense=4),
        jets=us(kind="air"),
        far=soviet("1515"),
    )
    assert table.yet_to_act() == ["rifles"]


def test_which_artillery_may_support():
    """CC-base-artillery, CC-15.1a, CC-part5b."""
    table = Table(
        "combat",
        **FRONT,
        edge=us("1006", "artillery"),
        beyond=us("1005", "artillery"),
        short=us("1007", "artillery", supplied=False),
        limbered=us("1007", "artillery", range=0),
        beside=us("1011", "artillery"),
        ship=us(kind="battleship"),
        theirs=soviet("1013", "artillery"),
    )
    table.play("attack 1010").refuses("support edge", "attack", "Commit a ground unit")
    assert table.play("commit rifles").offers("support") == ["beside", "edge"]
    assert table.refuses("support beyond", "artillery", "beyond the range")["range"] == 4
    table.refuses("support short", "artillery", "out of supply")
    for unit in ("rifles", "ship", "theirs"):
        table.refuses(f"support {unit}", "artillery", "not artillery of yours")
    assert table.play("support edge").cited("supports") == "artillery"
    table.refuses("support edge", "part5b")
    assert table.play("support beside").cited("supports") == "artillery 15.1a"
    table.refuses("commit beside", "part5b")


def test_artillery_that_fires_directly_gives_no_support():
    table = Table("combat", guns=us("1009", "artillery"), enemy=soviet("1010"))
    table.play("attack 1010, commit guns").refuses("support guns", "part5b 15.1a")


def test_the_attacker_resolves_its_attacks_in_any_order():
    table = Table("combat", **FRONT, other=us("0505", attack=2), second=soviet("0506"))
    table.play("attack 1010, commit rifles, declare, attack 0506, commit other, declare, done")
    assert table.offers() == ["resolve 0506", "resolve 1010"]
    table.refuses("resolve 1009", "attack", "No attack")
    assert table.play("resolve 0506, 1").said("Attack on").facts["hex"] == "0506"
    assert table.play("1").said("Attack on").facts["hex"] == "1010"


def test_a_declaration_outlasts_only_an_override_that_leaves_it_whole():
    def after(override):
        table = Table(
            "combat", **FRONT, guns=us("1007", "artillery"), jets=us(kind="air"), other=us("0505")
        )
        table.play("attack 1010, commit rifles, commit jets, support guns")
        return table.override(override).due[1]

    assert after("move other 0506") == after("move rifles 1011") == "declaration"
    for override in ("move rifles 1008", "remove rifles", "remove guns", "remove enemy"):
        assert after(override) == "declarations"


def test_a_garrison_changes_sides_when_the_attack_is_declared():
    table = Table("combat", terrain={"1010": "port"}, rifles=us("1009"), guards=iranian("1010"))
    assert table.play("attack 1010, commit rifles")["guards"].side == "iranian"
    assert table.play("declare").cited("joins the soviet side") == "garrisons"
    assert table["guards"].side == "soviet" and table.tracks.control == {"1010": "soviet"}


def test_an_attack_is_offered_for_declaring_only_at_odds_that_are_allowed():
    table = Table("combat", rifles=us("1009"), more=us("1009"), enemy=soviet("1010", defense=4))
    assert table.play("attack 1010").cited("is being declared") == "attack"
    assert "declare" not in table.offers() + table.play("commit rifles").offers()
    assert "declare" in table.play("commit more").offers()


def test_air_units_alone_attack_any_hex_and_call_on_no_artillery():
    table = Table("combat", jets=us(kind="air"), guns=us("1007", "artillery"), enemy=soviet("1010"))
    assert table.play("attack 1010, commit jets").offers() == ["cancel", "declare"]


def test_a_chemical_attack_is_used_up_when_it_is_declared():
    units = {"tanks": soviet("1009"), "enemy": us("1010")}
    table = Table("combat", "soviet", conditions={"chemical": 2}, **units)
    assert table.play("attack 1010, commit tanks, gas").cited("chemical weapons") == "chemical"
    assert table.play("declare").tracks.chemical == 1


def test_a_p_stays_mounted_only_if_its_c_is_in_the_same_attack():
    pair = {"lvt": us("1009", "amphibious"), "marines": us("1009", partner="lvt")}
    for script, mounted in (("commit marines", False), ("commit marines, commit lvt", True)):
        table = Table("combat", **pair, enemy=soviet("1010"))
        assert table.play(f"attack 1010, {script}, declare")["marines"].mounted is mounted


def test_support_that_is_pledged_to_one_hex_defends_no_other():
    migs = {f"migs-{h}": soviet(kind="air", defends=h) for h in ("1010", "0505")}
    table = Table("attack", **FRONT, **migs).play("attack 1010, commit rifles, declare")
    assert table.tracks.battles[0].defense_support == ("migs-1010",)


def test_a_lone_attack_with_its_result_set_needs_neither_choice_nor_roll():
    table = Table("attack", **FRONT).play("attack 1010, commit rifles").override("result DE")
    assert table.play("declare, done").due == ("us", "advance")


def test_only_the_guns_of_a_defence_are_marked_as_having_fought():
    units = {"guns": soviet("1010", "artillery"), "other": us("0505"), "second": soviet("0506")}
    table = Table("attack", **FRONT, **units)
    table.play("attack 1010, commit rifles, declare, attack 0506, commit other, declare, done")
    assert [battle.fought for battle in table.play("resolve 1010").tracks.battles] == [("guns",)]
