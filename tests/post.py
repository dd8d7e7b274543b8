"""Players by mail, each with a record in a folder of its own."""

import json
import random

import hexside
from hexside.match.mail import turnfile
from hexside.match.mail.receiving import join_by_mail, take_turn
from hexside.match.mail.sending import start_by_mail, write_turn
from hexside.match.mail.turnfile import read_turn_file


class Correspondence:
    def __init__(self, game, dice="open", scenario=None, first=0):
        rules = (hexside.load_game(game) if isinstance(game, str) else game).rules(scenario)
        self.sides, self.files = rules.sides, []
        self.copies = {self.sides[first]: start_by_mail(rules, self.sides[first], dice)}
        self.holder = self.copies[self.sides[first]]

    def act(self, choose):
        """The holder plays until it is wanted no more."""
        match = self.holder
        while match.side in match.wanted:
            match.play(match.side, choose(match.view(match.side)))

    def write(self, message=""):
        return write_turn(self.holder, message)[1]

    def deliver(self, raw):
        self.files.append(raw)
        file = read_turn_file(raw)
        for side in self.sides:
            if side not in self.copies:
                self.copies[side] = join_by_mail(file, side)
            elif side != file.postmark.sender:
                assert take_turn(self.copies[side], file)
        self.holder = self.copies.get(file.postmark.to)

    def play_until(self, found, choose):
        """Stops with the holder's moves made and its file unwritten."""
        while True:
            self.act(choose)
            if found(self.holder):
                return self.holder
            self.deliver(self.write())


def at_random(seed):
    pick = random.Random(seed)
    return lambda view: pick.choice(view.legal_actions)


def forged(raw, change):
    """A file as a cheat would write it, with a digest that matches."""
    body = json.loads(raw)
    change(body)
    del body["postmark"]["digest"]
    body["postmark"]["digest"] = turnfile._digest(body)
    return json.dumps(body).encode()
