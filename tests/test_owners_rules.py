"""An owner's numbers, their wording, and limits that only warn."""

import random
import re
import sys
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace
from owners_folders import GAMES, SHORTEST, folder_of, stand_in, written_out
from support import hexside as run
from support import hexside_json, keen_decisions

import hexside
from hexside.components.files import read_toml
from hexside.components.kit import Section
from hexside.core.step import verbs_of
from hexside.match import cases
from hexside.match.verify import first_difference

every_game = pytest.mark.parametrize("game", GAMES)

# For each game: its key for stacking, and two units of one side, the first in hex 1010.
CROWDS = {
    "central-command": ("stacking", "movement", 'side = "us"'),
    "desert-war": ("stacking", "orders", 'side = "axis"'),
    "red-god-of-war": ("stacking.divisions", "movement", 'side = "soviet", size = "division"'),
    "ss-panzer": ("stacking", "impulse", 'side = "soviet"'),
    "world-war-3": ("land.stacking", "land-movement", 'side = "western", type = "mobile"'),
}


def crowding(game, folder, *options):
    """The ruling on a unit that joins another."""
    _, phase, unit = CROWDS[game]
    case = f"""
        game = "{game}"
        phase = "{phase}"
        {unit.split(",")[0]}
        units.first = {{ {unit}, hex = "1010" }}
        units.second = {{ {unit}, hex = "1009" }}
        steps = [{{ do = ["select second", "move 1010"] }}]
    """
    path = folder_of(folder.parent, {"case.toml": case}) / "case.toml"
    owned = ("--components", folder) if folder.exists() else ()
    return hexside_json("judge", path, *owned, *options)[0]["steps"][0]


def stacking(game):
    return f"{hexside.load_game(game).rulebook.prefix}-base-stacking"


@every_game
def test_a_number_is_changed_and_its_limit_set_to_warn(game, tmp_path):
    folder, rule = tmp_path / "mine", stacking(game)
    assert crowding(game, folder)["legal"]
    folder_of(folder, {"numbers.toml": f"{CROWDS[game][0]} = 1"})
    refused = crowding(game, folder)
    assert (refused["legal"], refused["cites"][0]) == (False, rule)
    rulings = [crowding(game, folder, "--warn", which) for which in (rule, "all")]
    for stated in ('warn = "all"', f"[{rule}]\nwarn = true"):
        rulings.append(crowding(game, folder_of(folder, {"rules.toml": stated})))
    assert all(each["legal"] and "Warning: " in each["text"] for each in rulings)
    folder_of(folder, {"rules.toml": f'warn = "all"\n[{rule}]\nwarn = false'})
    assert not crowding(game, folder)["legal"]


@every_game
def test_own_wording_shows_in_rulings_the_rulebook_and_a_search(game, tmp_path):
    key, rule = CROWDS[game][0], stacking(game)
    wording = f'[{rule}]\nnumber = "44.4"\ntext = "At most {{{key}}} may huddle."'
    folder = folder_of(tmp_path / "mine", {"numbers.toml": f"{key} = 1", "rules.toml": wording})
    ruling = crowding(game, folder)
    assert rule in ruling["cites"] and "Your rule 44.4: At most 1 may huddle." in ruling["text"]
    (found,) = hexside_json("rules", game, "huddle", "44.4", "--components", folder)
    assert (found["id"], found["text"]) == (rule, "At most 1 may huddle.")


@every_game
def test_errata_are_neither_waived_nor_reworded(game, tmp_path):
    errata = [r for r in hexside.load_game(game).rulebook.rules.values() if r.source == "errata"]
    assert [rule.id for rule in errata if rule.waivable] == []
    clause = errata[-1].id
    refusals = [run("rules", game, "--warn", clause)]
    for stated in (f'warn = ["{clause}"]', f'["{clause}"]\nwarn = true', f'["{clause}"]\ntext="x"'):
        folder_of(tmp_path, {"rules.toml": stated})
        refusals.append(run("rules", game, "--components", tmp_path))
    assert all(each.returncode == 2 and "errata" in each.stderr for each in refusals)


def leaves(table, above=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{above}{key}.")
        else:
            yield f"{above}{key}", value


@every_game
def test_every_number_can_be_changed_and_no_rule_loses_its_own(game, tmp_path):
    stated = dict(leaves(tomllib.loads(stand_in(game, "numbers.toml"))))
    changed = {key: n - 1 if n > 1 else n + 1 for key, n in stated.items() if isinstance(n, int)}
    folder_of(tmp_path, {"numbers.toml": "".join(f"{k} = {n}\n" for k, n in changed.items())})
    match = hexside.load_game(game, tmp_path).start(SHORTEST[game], seed=1)
    for key, number in changed.items():
        found = match.position.numbers
        for part in key.split("."):
            found = found[part] if isinstance(found, dict) else getattr(found, part)
        assert found == number, key
    texts = (f"{rule.text} {rule.settled}" for rule in match.rules.rulebook.rules.values())
    assert [text for text in texts if re.search(r"[{}]| \?", text)] == []
    assert len(list(keen_decisions(match, 1, 150))) > 20


@every_game
def test_the_rules_read_every_number(game, tmp_path, monkeypatch):
    """As they rule on the game's cases. What only draws or advises does not count."""
    box, unread = hexside.load_game(game, written_out(game, tmp_path)), set()

    def watch(section):
        for name in section.__struct_fields__:
            if isinstance(part := getattr(section, name), Section):
                watch(part)
                continue
            unread.add((type(section), name))
            field = vars(type(section))[name]

            def read(self, field=field, name=name):
                caller = Path(sys._getframe(1).f_code.co_filename)
                if not {caller.stem, caller.parent.name} & {"display", "panels", "advice", "desk"}:
                    unread.discard((type(self), name))
                return field.__get__(self)

            monkeypatch.setattr(type(section), name, property(read))

    watch(hexside.load_game(game).rules().charts.numbers)
    assert len(unread) > 10
    for path in sorted(box.folder.glob("cases/*.toml"), reverse=True):
        if unread:
            cases.try_case(read_toml(path, cases.Case), box)
    assert unread == set()


def case_file(game, name):
    return hexside.load_game(game).folder / f"cases/{name}.toml"


@pytest.mark.parametrize(
    "game,name,step,rule",
    [
        ("ss-panzer", "base-actions-too-far", 0, "SSP-base-fire"),
        ("world-war-3", "base-passages-lock", 0, "WW3-base-passages"),
        ("world-war-3", "21.66c-off", 0, "WW3-base-baltic"),
        ("central-command", "base-artillery-limits", 1, "CC-base-artillery"),
    ],
)
def test_a_limit_gives_way_with_a_warning(game, name, step, rule):
    ruling = cases.judge(case_file(game, name), warn=(rule,)).steps[step].ruling
    assert ruling.legal
    assert [note.cites[0] for note in ruling.notes if note.facts.get("warning")] == [rule]


def test_a_unit_that_has_spent_its_allowance_may_still_fire_if_that_only_warns():
    game, rule = hexside.load_game("ss-panzer"), "SSP-base-fire"
    case = read_toml(case_file("ss-panzer", "base-actions-too-far"), cases.Case)
    units = case.units | {"t34": case.units["t34"] | {"movement": 5}}
    _, (step,) = cases.try_case(replace(case, units=units, warn=(rule,)), game)
    assert step.ruling.legal and "Warning: " in str(step.ruling)


def test_a_waived_limit_leaves_what_the_errata_make_of_it():
    guard = cases.judge(case_file("world-war-3", "base-home-guard-border"), warn=("all",))
    assert guard.match.position.units["militia"].points == 0
    ruling = cases.judge(case_file("world-war-3", "21.66a-hex-lost"), warn=("all",)).steps[0].ruling
    assert "Sailing 9 hexes" in str(ruling)  # Round the cape, since the canal is shut.


@every_game
def test_what_the_errata_refuse_is_refused_with_every_limit_waived(game):
    box, refusals = hexside.load_game(game), 0
    for path in sorted(box.folder.glob("cases/*.toml")):
        if "legal = false" not in path.read_text(encoding="utf-8"):
            continue
        case = read_toml(path, cases.Case)
        match = cases.stage(replace(case, warn=("all",)), box)
        for number, step in enumerate(case.steps):
            finding = cases.run_step(match, case, step, ())
            if step.expect.get("legal") is not False:
                continue
            if finding.ruling.legal:
                # A clause may say how units count toward a limit, while the limit is ours.
                usual = cases.try_case(case, box)[1][number].ruling.cites[0]
                sails_round = usual == "WW3-21.66a" and usual not in finding.ruling.cites
                assert box.rulebook.rules[usual].source != "errata" or sails_round, path.name
                assert "Warning: " in str(finding.ruling), path.name
                break
            refusals += box.rulebook.rules[finding.ruling.cites[0]].source == "errata"
    assert refusals >= 5


def liberties(match, side, pick):
    """Actions that are not offered, but are admitted."""
    play, offered = match.position, match.legal_actions(side)
    verbs = list(verbs_of(type(play.state.stack[-1])).values())
    hexes = [action.hex for action in offered if action.hex] or list(play.stacks)
    for _ in range(6):
        word, *slots = pick.choice(verbs).usage.split()
        where = pick.choice(play.board.neighbours[pick.choice(hexes)])
        fill = {"UNIT": pick.choice(list(play.units)), "HEX": where}
        text = " ".join([word, *(fill.get(slot, "") for slot in slots)]).strip()
        if text not in map(str, offered) and match.check(side, text).legal:
            yield text


@every_game
def test_play_past_every_limit_ends_and_replays(game):
    match, pick = (
        hexside.load_game(game).start(SHORTEST[game], seed=1, warn="all"),
        random.Random(1),
    )
    warnings = 0
    for _ in range(3000):
        if match.result is None:
            side = pick.choice(match.to_act)
            action = next(liberties(match, side, pick), pick.choice(match.legal_actions(side)))
            warnings += "Warning: " in str(match.play(side, action))
    assert match.result is not None and warnings > 0
    assert list(match.rules.faults(match.position)) == []
    assert first_difference(match.record) is None
