"""Decides which messages get into the queue, and tells people when theirs did not."""

import re
from collections.abc import Mapping
from enum import Enum

from wordhall.api import Allowance, Line, Message, Platform, Post, Room, Span, Style, Urgency, phrase, view
from wordhall.engine.access import has_pass
from wordhall.engine.languages import Languages
from wordhall.store.ids import Ids
from wordhall.words import Language

_NOTICE_SECONDS = 30
_OWN_NOTICE_LIFE = 600
_MOST_ROOMS = 10_000
_MOST_PLAYERS = 50_000
_LONGEST_GUESS = 200
_MAY_BE_A_COMMAND = re.compile(r"\W|\S{1,4}[^\w\s'’-][^\W\d_]")
"""The server's prefix cannot be read without the database, but it ends in a symbol, as `!` and `w!` do."""


class TurnedAway(Enum):
    SPAM = phrase("Not so fast! That didn't count.")
    FULL = phrase("I'm too busy just now, and that didn't count. Please try again.")
    OUTAGE = phrase("I can't save anything just now, so that didn't count. Games are paused, and nothing is lost.")


class Admission:
    def __init__(self, platforms: Mapping[str, Platform], languages: Languages, burst: int, rate: float) -> None:
        self._languages = languages
        self._platforms = platforms
        self._lines = Allowance(burst, rate)
        self._notices = Allowance(1, 1 / _NOTICE_SECONDS)
        self._ids = Ids()
        self._lively: dict[Room, str] = {}
        """The rooms that have seen a post, with its language. The settings cannot be read without the database."""
        self._playing: dict[tuple[str, str], None] = {}
        """The connection and id of those who were last sent a post of their own, such as a board."""

    def is_spam(self, connection: str, message: Message) -> bool:
        if has_pass(message):
            return False  # the web has a limit of its own, and the room's platform may be in another process
        return self._platforms[connection].limits_spam and not self._lines.take((connection, message.author.id))

    def posted(self, post: Post) -> None:
        if post.room:
            if len(self._lively) > _MOST_ROOMS:
                self._lively.clear()
            self._lively[post.room] = post.language
        if post.user and post.game:
            self._playing.pop(player := (post.connection, post.user.id), None)
            self._playing[player] = None
            if len(self._playing) > _MOST_PLAYERS:
                del self._playing[next(iter(self._playing))]

    def reason(self, message: Message, why: TurnedAway) -> str:
        return self._languages.translate(why.value, self._language_for(message).code)

    def _language_for(self, message: Message) -> Language:
        return self._languages[self._lively.get(message.room) if message.room else None]

    def notice(self, connection: str, message: Message, why: TurnedAway, now: float) -> Post | None:
        """A command or a player's guess is always answered, unless it is spam. Otherwise they might think it counted.

        It cannot be known whether other chat was a move, so a room that has seen games is told too, now and then.
        """
        room, private = message.room, message.room is None or message.confidential
        for_the_bot = private or message.addressed or message.command or _MAY_BE_A_COMMAND.match(message.text)
        is_a_guess = (connection, message.author.id) in self._playing and _is_one_word(message.text)
        if self._platforms[connection].catches_up or not (for_the_bot or is_a_guess or room in self._lively):
            return None
        is_owed = (for_the_bot or is_a_guess) and why is not TurnedAway.SPAM
        audience = message.author.id if room is None or private or why is TurnedAway.SPAM else room.key
        if not (is_owed or self._notices.take((connection, audience, why))):
            return None
        return Post(
            self._ids.next(),
            connection,
            room,
            message.author,
            private,
            view=view(None if private else (Span(message.author.name, Style.NAME), ": "), self.reason(message, why)),
            language=self._language_for(message).code,
            cause=message.id,
            is_reply=True,
            urgency=Urgency.REPLY,
            expires_at=now + (_OWN_NOTICE_LIFE if is_owed else _NOTICE_SECONDS),
        )


def _is_one_word(text: str) -> bool:
    return len(Line.read(text[:_LONGEST_GUESS], private=False, addressed=False).words) == 1
