"""A cheat of each kind. Each is refused with its reason, and changes nothing."""

import json

import pytest
from post import Correspondence, at_random, forged
from support import RGW, snapshot

from hexside import Action, IllegalAction, InputError
from hexside.core import orders
from hexside.match.mail import receiving, seals, turnfile
from hexside.match.mail.postbag import RefusedFile
from hexside.match.mail.receiving import RulesDiffer, join_by_mail, take_turn
from hexside.match.mail.sending import withdrawn, write_turn
from hexside.match.mail.turnfile import read_turn_file
from hexside.match.replies import StandingOrders

DW = "desert-war"


def moves(raw):
    return json.loads(raw)["moves"]


def with_a_file(post, wanted, seed=1):
    """Play on to the first file, after all have joined, with such a move. It is not delivered."""
    choose = at_random(seed)
    while True:
        post.act(choose)
        raw = post.write()
        if len(post.files) > 1 and any(map(wanted, moves(raw))):
            return raw, next(c for c in post.copies.values() if c is not post.holder)
        post.deliver(raw)


def altering(wanted, **fields):
    return lambda body: next(filter(wanted, body["moves"])).update(fields)


def refused(match, raw, reason, **how):
    before = snapshot(match), match.show(match.side)
    with pytest.raises(RefusedFile, match=reason):
        take_turn(match, read_turn_file(raw), **how)
    assert (snapshot(match), match.show(match.side)) == before


def is_a(word):
    return lambda move: move["action"].split()[0] == word


def test_rolling_open_dice_again():
    raw, receiver = with_a_file(Correspondence(RGW), rolled := lambda move: move.get("dice"))
    refused(receiver, forged(raw, altering(rolled, dice=["other"])), "but they fall")
    typed = {"side": "chance", "action": "draw 41a"}
    refused(receiver, forged(raw, lambda body: body["moves"].append(typed)), "not its sender's")
    assert take_turn(receiver, read_turn_file(raw))


def test_rolling_sealed_dice_again():
    raw, receiver = with_a_file(Correspondence(RGW, "sealed"), is_a("mail-link"))
    other = altering(is_a("mail-link"), post={"link": "0" * 64})
    refused(receiver, forged(raw, other), "not the next of the chain")


def test_nothing_can_be_changed_or_rolled_while_a_sealed_roll_waits():
    post = Correspondence(RGW, "sealed")
    match = post.play_until(lambda m: m.bag.linked, at_random(1))
    assert match.to_act == ["chance"] and match.show(match.side)["actions"] == []
    for side, action in [(match.side, "undo"), (match.side, "take-back"), ("chance", "draw 41a")]:
        with pytest.raises(IllegalAction):
            match.play(side, action)
    post.deliver(post.write())
    # The other player now knows the roll, and would rather change the position first.
    post.act(at_random(1))
    raw, stalling = post.write(), {"side": post.holder.side, "action": "override skip"}
    refused(match, forged(raw, lambda body: body["moves"].insert(0, stalling)), "sealed roll")
    refused(match, forged(raw, lambda body: body["moves"].clear()), "position|yet to act")


def test_no_link_is_shown_before_every_side_has_committed():
    post = Correspondence("ringworld", "sealed")
    post.play_until(lambda match: match.bag.rounds, at_random(3))
    kinds = [move["action"] for raw in post.files for move in moves(raw)]
    assert kinds[: kinds.index("mail-link")].count("mail-join") == 3


def opens_orders(move):
    return any(each["orders"] for each in move.get("post", {}).get("opened", ()))


def test_changing_an_order_after_seeing_the_others():
    raw, receiver = with_a_file(Correspondence(DW), opens_orders)

    def second_thoughts(body):
        next(filter(opens_orders, body["moves"]))["post"]["opened"][-1]["orders"].pop()

    refused(receiver, forged(raw, second_thoughts), "not those that were sealed")


def test_orders_stay_sealed_until_they_are_due():
    post = Correspondence("ringworld")
    red = post.holder
    offered = [str(action) for action in red.legal_actions("red")]
    shell = next(action for action in offered if action.startswith("shell"))
    red.play("red", shell)
    red.play("red", "send")
    post.deliver(post.write())
    post.play_until(lambda match: match.turn == 2, lambda view: view.legal_actions[0])
    assert not any(b'"shell"' in raw for raw in post.files)
    post.deliver(post.write())
    post.play_until(lambda match: match.turn == 3, lambda view: view.legal_actions[0])
    assert any(b'"shell"' in raw for raw in [*post.files, post.write()])


@pytest.mark.parametrize(
    "game,order",
    [
        ("ringworld", "march THEIRS HEX"),
        (DW, "dismount THEIRS"),
        (DW, "fire OURS HEX nobody"),
        (DW, "move OURS HEX nowhere"),
        (DW, "shell OURS HEX tight indirect"),
        (DW, "teleport OURS HEX"),
    ],
)
def test_sealing_an_order_that_could_not_be_written(game, order):
    post = Correspondence(game)
    while orders.SEND not in post.holder.legal_actions(post.holder.side):
        if post.holder.side in post.holder.wanted:
            post.holder.play(post.holder.side, "done")
        else:
            post.deliver(post.write())
    cheat = post.holder
    verb, whose, *rest = order.split()
    unit = next(
        u for u in cheat.view().units.values() if (u.side == cheat.side) == (whose == "OURS")
    )
    smuggled = Action(verb, unit.id, unit.hex if rest else "", tuple(rest[1:]))
    opening = seals.Opening(1, "0" * 64, (smuggled,))
    seal = orders.Seal(cheat.side, 1, 1, orders.commitment(bytes(32), [smuggled]))
    play = cheat.position.copy()
    play.set_seals([seal])
    with pytest.raises(RefusedFile, match="no order that its side could write"):
        seals.opened_secret(play, play.state.stack[-1], cheat.side, [opening])


def test_rewriting_history():
    post = Correspondence(RGW)
    post.act(at_random(1))
    backup = post.holder.copy()
    post.deliver(post.write())
    post.act(at_random(1))
    receiver = post.holder
    post.deliver(post.write())
    # The first player goes back to a backup, and writes the first file otherwise.
    refused(receiver, write_turn(backup, "Second thoughts")[1], "stale")
    post.act(at_random(1))
    raw = post.write()
    refused(receiver, forged(raw, lambda b: b["postmark"].update(follows="0" * 64)), "another hist")
    refused(receiver, forged(raw, lambda b: b["postmark"].update(number=4)), "out of order")
    refused(receiver, raw.replace(b'"message": ""', b'"message": "!"'), "altered")
    refused(receiver, raw[:-40], "cut short")
    refused(receiver, forged(raw, lambda body: body.update(id="0" * 32)), "another game")

    assert take_turn(receiver, read_turn_file(raw))
    before = snapshot(receiver)
    assert [take_turn(receiver, read_turn_file(old)) for old in (*post.files, raw)] == [False] * 3
    assert snapshot(receiver) == before


def test_making_an_illegal_move():
    post = Correspondence(RGW)
    raw, receiver = with_a_file(post, is_a("move"))
    far = next(u.hex for u in receiver.view().units.values() if u.side == receiver.side and u.hex)
    illegal = forged(raw, altering(is_a("move"), action=f"move {far}"))
    refused(receiver, illegal, "the rules refuse it.*RGW-", accept=True)
    refused(receiver, forged(raw, altering(is_a("move"), change={"turn": 3})), "another effect")
    for side in (receiver.side, post.holder.side):
        theirs = {"side": receiver.side, "action": "resign", "standing": side != receiver.side}
        for_them = forged(raw, lambda body, move=theirs: body["moves"].append(move))
        refused(receiver, for_them, "not its sender's|standing orders do not give it")


def test_choosing_for_the_other_side_in_the_name_of_its_standing_orders():
    post = Correspondence("ringworld")
    choose = at_random(1)
    for _ in range(200):
        post.holder.give_standing_orders(StandingOrders(reactions="decline"))
        post.act(choose)
        raw = post.write()
        if any(move.get("standing") for move in moves(raw)):
            break
        post.deliver(raw)
        post = post if post.holder else Correspondence("ringworld")
    receiver = next(copy for copy in post.copies.values() if copy is not post.holder)
    rash = altering(lambda move: move.get("standing"), action="fire")
    refused(receiver, forged(raw, rash), "standing orders do not give it")


def test_an_invitation_with_a_loaded_set_up():
    post = Correspondence(RGW)
    post.act(at_random(1))

    def loaded(body):
        unit = next(u for u in body["header"]["state"]["units"].values() if u.get("hex"))
        del unit["hex"]

    with pytest.raises(RefusedFile, match="set-up"):
        join_by_mail(read_turn_file(forged(post.write(), loaded)), None)


def test_a_game_goes_on_when_one_player_upgrades(monkeypatch):
    post = Correspondence(RGW)
    with monkeypatch.context() as upgraded:
        upgraded.setattr(turnfile, "rules_version", lambda _: "9.0+newer")
        raw, receiver = with_a_file(post, is_a("move"))
    assert receiving.rules_version(RGW) != read_turn_file(raw).postmark.rules == "9.0+newer"

    def newer(body):
        move = next(filter(is_a("move"), body["moves"]))
        move["notes"][0] |= {"words": "Other words.", "facts": {"new": 1}}
        move["change"]["tracks"] = move["change"].get("tracks", {}) | {"a_new_field": 1}
        move["a_new_key"] = True

    assert take_turn(receiver.copy(), read_turn_file(forged(raw, newer)))

    # The newer rules allow a move that ours refuse.
    corrected = forged(raw, altering(is_a("move"), action="move nowhere"))
    corrected = forged(corrected, altering(is_a("select"), action="select nobody"))
    with pytest.raises(RulesDiffer, match=r"(?s)9\.0\+newer.*select nobody.*move nowhere"):
        take_turn(receiver, read_turn_file(corrected))
    assert take_turn(receiver, read_turn_file(corrected), accept=True)
    assert receiver.view().units == post.holder.view().units
    assert sum(line["override"] for line in receiver.log()) == 2


def test_only_the_holder_acts_and_only_when_done_can_it_write():
    post = Correspondence(RGW)
    with pytest.raises(InputError, match="still for you to act"):
        post.write()
    post.act(at_random(1))
    sender, raw = post.holder, post.write("Good luck")
    assert post.write() == raw
    for side in sender.sides:
        assert sender.check(side, "resign").cites == ["RGW-base-mail"]
    post.deliver(raw)
    texts = [note["text"] for line in post.holder.log() for note in line["notes"]]
    assert "Turn file 1, from the Soviet side: Good luck" in texts


def test_a_file_that_cannot_be_taken_in_can_be_withdrawn_and_played_again():
    post = Correspondence(RGW)
    raw, receiver = with_a_file(post, is_a("move"))

    def other_format(body):
        altering(is_a("move"), action="move nowhere")(body)
        body["postmark"] |= {"rules": "0.0+older", "state_format": 0}

    refused(receiver, forged(raw, other_format), "withdraw", accept=True)
    post.holder = withdrawn(post.holder)
    post.act(at_random(2))
    assert take_turn(receiver, read_turn_file(post.write()))


def test_the_orders_cannot_be_skipped():
    post = Correspondence("ringworld")
    assert post.holder.check("red", "override skip").cites == ["RING-base-mail"]
