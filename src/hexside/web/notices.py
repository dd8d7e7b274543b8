"""Telling a seat that it is its turn, through the webhook or mail server that the host gave."""

import http.client
import logging
import smtplib
import ssl
import threading
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import msgspec

from hexside.web.database import StoreError
from hexside.web.settings import Settings
from hexside.web.store import Store

TIMEOUT_SECONDS = 10
ATTEMPTS = 3
RETRY_SECONDS = 60.0


class Notices:
    """What is owed is in the database, so a notice outlasts a restart."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._news = threading.Event()
        self._not_before: dict[tuple[str, str], float] = {}
        self._failures: dict[tuple[str, str, str], int] = {}
        if self.offered:
            threading.Thread(target=self._run, daemon=True).start()

    @property
    def offered(self) -> list[str]:
        ways = {"webhook": self._settings.webhook, "email": self._settings.smtp}
        return [way for way, configured in ways.items() if configured]

    def wake(self) -> None:
        self._news.set()

    def _run(self) -> None:
        while not self._store.database.closed.is_set():
            self._news.clear()
            time = monotonic()
            self._not_before = {seat: at for seat, at in self._not_before.items() if at > time}
            with suppress(StoreError):
                for key, side, due in self._store.rooms.untold():
                    if (key, side) not in self._not_before:
                        self._tell(key, side, due)
            soonest = min(self._not_before.values(), default=time + RETRY_SECONDS)
            self._news.wait(max(0.0, soonest - monotonic()))

    def _tell(self, key: str, side: str, due: str) -> None:
        room = self._store.rooms.get(key)
        wishes = room.seats[side].wishes if room else None
        ways = [way for way in self.offered if getattr(wishes, way, False)]
        # After a failure, only the ways that failed are tried again.
        ways = [way for way in ways if (key, side, way) in self._failures] or ways
        if wishes is None or not ways:
            self._store.rooms.mark_told(key, side, due)
            return
        notice = self._notice(key, side, due) | {"name": wishes.name}
        again = [way for way in ways if not self._delivered(way, notice, wishes.email)]
        if not again:
            self._store.rooms.mark_told(key, side, due)
        self._not_before[key, side] = monotonic() + (
            RETRY_SECONDS if again else self._settings.quiet_seconds
        )

    def _notice(self, key: str, side: str, due: str) -> dict[str, Any]:
        """Its words hold nothing that a player typed, and no token."""
        with self._store.using(key) as match:
            rules, turn = match.rules, match.turn
        whose = f"it is for the {rules.side_names[side]} side to act, in turn {turn}"
        title = f"{rules.kit.about.title}: {whose if due == 'turn' else 'the game is over'}."
        base = self._settings.public_url.rstrip("/")
        url = f"{base}/#match/{key}" if base else ""
        text = f"{title} {url or f'(Game {key})'}"
        about = {"event": due, "match": key, "game": rules.game, "side": side, "turn": turn}
        # Slack and Mattermost show `text`, and Discord `content`.
        return about | {"title": title, "url": url, "text": text, "content": text}

    def _delivered(self, way: str, notice: dict[str, Any], address: str) -> bool:
        """True also when it has been given up."""
        seat = notice["match"], notice["side"], way
        try:
            self._post(notice) if way == "webhook" else self._mail(notice, address)
        except (OSError, ValueError, http.client.HTTPException) as error:
            failures = self._failures[seat] = self._failures.get(seat, 0) + 1
            words = "A notice by %s for game %s failed (attempt %d of %d): %s"
            logging.getLogger(__name__).warning(words, way, seat[0], failures, ATTEMPTS, error)
            if failures < ATTEMPTS:
                return False
        self._failures.pop(seat, None)
        return True

    def _post(self, notice: dict[str, Any]) -> None:
        """It follows no redirect, so it reaches the host's address and no other."""
        url = urlsplit(self._settings.webhook)
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        with closing(kind(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            path = (url.path or "/") + (f"?{url.query}" if url.query else "")
            headers = {"Content-Type": "application/json", "User-Agent": "Hexside"}
            connection.request("POST", path, msgspec.json.encode(notice), headers)
            if (status := connection.getresponse().status) >= 300:
                raise OSError(f"the webhook answered {status}")

    def _mail(self, notice: dict[str, Any], address: str) -> None:
        settings, letter = self._settings, EmailMessage()
        url, domain = urlsplit(settings.smtp), settings.mail_from.partition("@")[2]
        letter["From"], letter["To"], letter["Subject"] = (
            settings.mail_from,
            address,
            notice["title"],
        )
        letter["Date"], letter["Message-ID"] = formatdate(), make_msgid(domain=domain)
        letter["Auto-Submitted"] = "auto-generated"
        letter.set_content(
            f"{notice['text']}\n\nYou can stop these notices under Seat, in the game."
        )
        host, tls = url.hostname or "", ssl.create_default_context()
        server = (
            smtplib.SMTP_SSL(host, url.port or 465, domain, timeout=TIMEOUT_SECONDS, context=tls)
            if url.scheme == "smtps"
            else smtplib.SMTP(host, url.port or 25, domain, TIMEOUT_SECONDS)
        )
        with server:
            if settings.smtp_login:
                if url.scheme == "smtp":
                    server.starttls(context=tls)  # A password never goes in the clear.
                server.login(*settings.smtp_login)
            server.send_message(letter)
