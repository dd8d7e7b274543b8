"""A running server's parts, and what each is told when a game changes."""

from starlette.requests import HTTPConnection

from hexside.match.match import Match
from hexside.web.hub import Hub
from hexside.web.limits import Allowance
from hexside.web.notices import Notices
from hexside.web.settings import Settings
from hexside.web.shelf import Shelf
from hexside.web.steward import Steward
from hexside.web.store import Store
from hexside.web.thinkers import Thinkers, ThinkersApart

MESSAGES_A_MINUTE = 20


class Club:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.shelf = Shelf(store.database.folder, settings.folders)
        self.hub = Hub()
        self.thinkers = ThinkersApart() if settings.think_apart else Thinkers()
        self.steward = Steward(store, self.thinkers.hire, lambda key: bool(self.hub.present(key)))
        self.notices = Notices(store, settings)
        words = f"One address may start {settings.rate} games an hour."
        self.new_games = Allowance(settings.rate, 3600, words)
        words = f"A seat may leave {MESSAGES_A_MINUTE} messages a minute."
        self.talk = Allowance(MESSAGES_A_MINUTE, 60, words)
        store.watchers.append(self._changed)
        for key in store.rooms.awaiting_the_computer():
            self.steward.wake(key)

    def address(self, request: HTTPConnection) -> str:
        return self.settings.public_url or str(request.base_url)

    def wake_the_computer(self, key: str) -> None:
        self.thinkers.wake()
        if (room := self.store.rooms.get(key)) and room.distance:
            self.steward.wake(key)

    def _changed(self, key: str, match: Match) -> None:
        self.hub.wake(key)
        if (room := self.store.rooms.get(key)) and room.distance:
            self.notices.wake()
            if room.players.keys() & match.to_act:
                self.steward.wake(key)
