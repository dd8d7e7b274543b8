"""A folder's game by command, by link and by mail. Once begun, it needs its folder no more."""

import json
import shutil

import msgspec
import pytest
from defusedxml.ElementTree import fromstring
from post import forged
from serving import Table, serving
from support import CLASSIC_SAMPLE, RGW, hexside_json, play_on
from support import hexside as run

import hexside
from hexside.match.record import Header, Record
from hexside.match.verify import first_difference

ATTACK = ("done", "attack 0503", "commit tanks")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CLASSIC_SAMPLE, tmp_path / "home/folders/mine")


@pytest.fixture
def copy(tmp_path):
    """An owner's folder for a built-in game, with a combat table of its own."""
    (folder := tmp_path / "home/folders/mine").mkdir(parents=True)
    (folder / "game.toml").write_text(f'ruleset = "{RGW}"\n')
    heading, *rows = (hexside.load_game(RGW).folder / "data/combat.csv").read_text().splitlines()
    cells = [row.split(",") for row in rows]
    upside_down = [[a[0], *b[1:]] for a, b in zip(cells, cells[::-1], strict=True)]
    (folder / "combat.csv").write_text("\n".join([heading, *map(",".join, upside_down)]))
    return folder


@pytest.fixture(params=[("folder", "raid", "north"), ("copy", "belyi", "soviet")], ids=str)
def either(request):
    kind, scenario, side = request.param
    return request.getfixturevalue(kind), scenario, side


def weaken_the_tanks(folder):
    units = folder / "units.csv"
    units.write_text(units.read_text().replace("6-4-6", "3-4-6"))


def test_the_commands_take_a_folder(folder, tmp_path):
    record, svg = tmp_path / "game.hexgame", tmp_path / "map.svg"
    assert "No unit slips from one enemy zone" in run("rules", folder, "3.21").stdout
    assert run("judge", *folder.glob("cases/*")).returncode == 0
    assert run("judge", folder / "cases/errata.toml", "--off", "SR-cell").returncode == 1
    assert run("new", folder, "--scenario", "raid", "--seed", 1, "-o", record).returncode == 0
    shutil.rmtree(folder)

    refusal = hexside_json("act", record, "north", "select wardens", status=1)
    assert refusal["cites"] == ["SR-3.0"]
    for action in ATTACK:
        assert run("act", record, "north", action).returncode == 0
    assert "6 against 3 is +3" in run("show", record, "--svg", svg).stdout
    assert "Brine" in "".join(fromstring(svg.read_text()).itertext())
    assert run("verify", record).returncode == 0


def test_a_record_outlives_its_folder(either, tmp_path):
    folder, scenario, _ = either
    game, path = hexside.load_game(folder), tmp_path / "game.hexgame"
    match = play_on(game.start(scenario, seed=1, record=path), 1, 40)
    shutil.rmtree(folder)
    opened = hexside.open_match(path)
    assert opened.rules.kit.tables["combat"].rows == game.kit.tables["combat"].rows
    assert play_on(opened, 2, 100).record.lines == play_on(match, 2, 100).record.lines
    assert first_difference(opened.record) is None
    assert str(tmp_path).encode() not in path.read_bytes()


def test_a_special_rule_is_shown_at_its_time_and_a_spare_counter_added(folder, tmp_path):
    match, shown = hexside.load_game(folder).start("raid", seed=1), []
    while match.turn < 3:
        side = match.to_act[0]
        if due := match.show(side)["prompt"]["reminders"]:
            shown += [(match.turn, side, each["rule"]) for each in due]
            match.save(tmp_path / "game.hexgame")
        match.play(side, "done")
    assert shown == [(2, "south", "SR-10.1")]
    assert "Remember: The wells. If the" in run("show", tmp_path / "game.hexgame").stdout

    match = hexside.load_game(folder).start("riposte")
    assert "levy" in str(match.check("south", "override add levvy 0801"))
    match.play("south", "override add levy 0801")
    match.play("north", "consent")
    levy = match.view().units["levy"]
    assert (levy.side, levy.hex, levy.attack) == ("south", "0801", 2)


def test_a_game_by_link_keeps_its_rules_through_an_edit_a_deletion_and_a_restart(folder, tmp_path):
    def attack_of(table):
        return table.get("north").json()["preview"]["facts"]["attack"]

    with serving(tmp_path / "home") as client:
        table = Table(client, game="mine", scenario="raid", distance=True)
        weaken_the_tanks(folder)
        later = Table(client, game="mine", scenario="raid", distance=True)
        for action in ATTACK:
            assert table.act("north", action).is_success and later.act("north", action).is_success
        assert (attack_of(table), attack_of(later)) == (6, 3)
        case = table.get("north", "/case").json()
        asked = {"case": case, "question": "attack", "units": ["tanks"], "hex": "0503"}
        (step,) = client.post("/api/v1/desk/ask", json=asked).json()["steps"]
        assert step["notes"][0]["facts"]["attack"] == 6, "the desk takes the game's own counters"

        (folder / "game.toml").write_text("ruleset = [")
        assert table.get("south", "/board").json()["shelf"] == ""
    shutil.rmtree(folder)

    with serving(tmp_path / "home") as table.client:
        board = table.get("south", "/board").json()
        assert board["designed"] and "SR-3.21" in [rule["id"] for rule in board["rules"]]
        assert attack_of(table) == 6 and table.act("north", "resolve").is_success
        assert table.get("south").json()["prompt"]["title"] == "Defensive fire"
        assert table.act("south", "done").is_success
        assert "Rolled" in table.get("spectator", "/table").text


def test_an_owners_copy_by_link_outlives_its_folder(copy, tmp_path):
    with serving(tmp_path / "home") as client:
        table = Table(client, game="mine", scenario="belyi", distance=True)
        ours = Table(client, game=RGW, scenario="belyi")
        before = table.get("soviet").json()["panels"]
        assert before != ours.get("soviet").json()["panels"]
    shutil.rmtree(copy)
    with serving(tmp_path / "home") as table.client:
        assert table.get("soviet").json()["panels"] == before
        assert table.act("soviet", "done").is_success


def first_file(folder, scenario, side, place):
    """Ann's record and her first turn file."""
    record, file = place / "ann.hexgame", place / "1.hexturn"
    run("mail", "start", folder, "--scenario", scenario, "--side", side, "-o", record)
    while not hexside_json("mail", "status", record)["ready"]:
        assert run("act", record, side, "done").returncode == 0
    assert run("mail", "send", record, "-o", file).returncode == 0
    return record, file


def test_an_opponent_by_mail_needs_no_folder(either, tmp_path):
    folder, scenario, side = either
    ann, file = first_file(folder, scenario, side, tmp_path)
    same = run("mail", "join", file, "-o", tmp_path / "same.hexgame", "--components", folder)
    assert (same.returncode, same.stderr) == (0, "")
    shutil.rmtree(folder)

    bob = tmp_path / "bob.hexgame"
    joined = run("mail", "join", file, "-o", bob)
    assert ("differ from yours" in joined.stderr) == (scenario == "belyi")
    assert run("act", bob, hexside.open_match(bob).side, "resign").returncode == 0
    run("mail", "send", bob, "-o", tmp_path / "2.hexturn")
    assert hexside_json("mail", "take", ann, tmp_path / "2.hexturn")["result"]["winner"] == side
    assert run("verify", ann).returncode == run("verify", bob).returncode == 0


def test_whoever_has_the_folder_is_told_if_the_senders_differs(folder, tmp_path):
    _, file = first_file(folder, "raid", "north", tmp_path)
    with serving(tmp_path / "home") as client:

        def differs():
            joined = client.post("/api/v1/mail/join", content=file.read_bytes())
            return joined.json()["other_components"]

        assert not differs()
        weaken_the_tanks(folder)
        assert differs()
        said = run("mail", "join", file, "-o", tmp_path / "bob.hexgame", "--components", folder)
        assert "differ from yours" in said.stderr
        shutil.rmtree(folder)
        assert not differs()


def test_a_turn_file_cannot_choose_where_the_answer_is_written(folder, tmp_path):
    _, file = first_file(folder, "raid", "north", tmp_path)

    def rename(body):
        body["game"] = body["header"]["game"] = body["header"]["kit"]["about"]["id"] = "../astray"

    file.write_bytes(forged(file.read_bytes(), rename))
    (outbox := tmp_path / "outbox").mkdir()
    bob = tmp_path / "bob.hexgame"
    assert run("mail", "join", file, "-o", bob).returncode == 0
    run("act", bob, "south", "resign")
    assert run("mail", "send", bob, "-o", outbox).returncode == 0
    assert len(list(outbox.iterdir())) == 1 and not list(tmp_path.glob("astray*"))


def with_kit(record, change):
    """A record whose kit has been changed, with hashes that match."""
    header = json.loads(record.lines[0])
    change(header["kit"])
    copy = Record(msgspec.convert(header, Header))
    for entry in record.entries:
        copy.add(entry)
    return copy.text()


LIES = {
    "a module for rules": lambda kit: kit["about"].update(ruleset="os"),
    "another game's rules": lambda kit: kit["about"].update(ruleset=RGW),
    "no table": lambda kit: kit["tables"].pop("combat"),
    "no counters": lambda kit: kit["tables"].pop("units"),
    "an empty chart": lambda kit: kit["tables"]["terrain"].update(header=[]),
    "a thousand dice": lambda kit: kit["numbers"]["combat"].update(dice=1000),
    "one side": lambda kit: kit["about"]["sides"].pop("south"),
    "a cell off the table": lambda kit: kit["numbers"]["errata"][0]["cells"][0].update(die=40),
    "a counter never printed": lambda kit: kit["numbers"]["errata"][1].update(units={"x": {}}),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_record_whose_kit_makes_no_game_is_refused(lie, tmp_path):
    record = hexside.load_game(CLASSIC_SAMPLE).start("raid").record
    (path := tmp_path / "odd.hexgame").write_bytes(with_kit(record, LIES[lie]))
    for command in ("show", "verify"):
        said = run(command, path)
        assert said.returncode == 2 and "odd.hexgame" in said.stderr


def test_a_strangers_words_stay_words(tmp_path):
    words = "{unit.__class__}{0}<script>alert(1)</script>"

    def reword(kit):
        kit["about"].update(title=words)
        kit["about"]["sides"]["north"].update(name=words, colour='"/><script>')
        kit["numbers"]["sequence"].update(names=[words] * 4)
        kit["numbers"]["reminders"][0].update(text=words, turns=[], phase="", side="")
        kit["numbers"]["results"]["DR"].update(name=words)

    record = hexside.load_game(CLASSIC_SAMPLE).start("raid", seed=1).record
    (path := tmp_path / "odd.hexgame").write_bytes(with_kit(record, reword))
    said = run("show", path, "--svg", svg := tmp_path / "map.svg")
    assert words in said.stdout
    assert not [each for each in fromstring(svg.read_text()).iter() if "script" in each.tag]
    log = play_on(hexside.open_match(path), 1).log()
    assert f"Turn 2: {words}." in [note["text"] for line in log for note in line["events"]]
