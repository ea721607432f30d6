"""The chat box and the bot's part in it. Games are played on their screens, so chat only hears how they ended."""

import asyncio
import hashlib
import re
import secrets
from dataclasses import dataclass, replace

import regex

from wordhall.api import (
    Act,
    Hall,
    Match,
    Message,
    Outcome,
    Post,
    Room,
    Style,
    Text,
    TypedMatch,
    Urgency,
    phrase,
    without_mention,
)
from wordhall.api._console import Penalty, WordFilter, console_of
from wordhall.platforms.latest import keep_latest
from wordhall.platforms.web.names import BOT_NAME
from wordhall.platforms.web.requests import Line
from wordhall.platforms.web.rooms import Rooms
from wordhall.platforms.web.visitor import Visitor

_TYPED = "line "
"""How the id of a typed line begins."""
_REMEMBERED_LINES = 5000
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*")
# Control characters, and those that would turn the rest of the page's text around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(slots=True)
class _HeldLine:
    visitor: Visitor
    line: Line
    shown: str
    marked: bool = False


class Chat:
    """A line is held until the engine has dealt with it, since a command may want it hidden from the others."""

    def __init__(self, hall: Hall, rooms: Rooms) -> None:
        self._hall = hall
        self._rooms = rooms
        self._held: dict[str, _HeldLine] = {}
        self._shown: dict[str, None] = {}
        self._arrived: list[Post] = []
        self._words: dict[Room, WordFilter] = {}
        self._on_screens = {
            game.name
            for game in hall.games
            if all(issubclass(kind, TypedMatch) or kind.hear is Match.hear for kind in game.matches)
        }

    async def learn_words(self, room: Room, *, anew: bool = False) -> None:
        """A room's hidden and blocked words are kept at hand, so that idle chat never reaches the database."""
        if anew or room not in self._words:
            self._words[room] = await console_of(self._hall).word_filter(room)

    def forget_words(self, room: Room) -> None:
        self._words.pop(room, None)

    async def hear(self, visitor: Visitor, line: Line) -> str | None:
        """Returns why the line did not count, if it did not."""
        key = f"{_TYPED}{visitor.user.id} {line.id or secrets.token_hex(8)}"
        line = line.model_copy(update={"text": _UNPRINTABLE.sub(" ", line.text).strip()})
        if not line.text or key in self._shown or key in self._held:
            return None  # it was sent again after a reconnect
        if not (line.private or line.game) and self._is_muted(visitor):
            return phrase("You are muted, so the room can't hear you. You can still play.")
        await self.learn_words(visitor.room)
        self._held[key] = _HeldLine(visitor, line, self._starred(visitor.room, line.text))
        outcome = await self._hall.submit(self._message(visitor, line, key))
        if outcome is Outcome.REFUSED:
            self._held.pop(key, None)
            return phrase("The hall can't take that just now, and it didn't count. Please try again.")
        self._show_up_to(key)
        return phrase("That's not it.") if line.game and outcome is Outcome.IGNORED else None

    def _is_muted(self, visitor: Visitor) -> bool:
        return visitor.caller.standing.has(Penalty.MUTED, self._hall.clock.now())

    def _starred(self, room: Room, text: str) -> str:
        """The name of somebody who is in the room has passed the rule for names, and stays."""
        words = self._words[room]
        if words.censor(text) == text:
            return text
        names = {word.lower() for each in self._rooms.in_room(room) for word in _WORD.findall(each.user.name)}
        return _WORD.sub(
            lambda word: word[0] if word[0].lower() in names and word[0].istitle() else words.censor(word[0]), text
        )

    def _message(self, visitor: Visitor, line: Line, key: str) -> Message:
        text, addressed = without_mention(line.text, BOT_NAME)
        return Message(
            visitor.user,
            text,
            None if line.private and line.game is None else visitor.room,
            id=key,
            addressed=addressed or line.game is not None,
            staff_in=visitor.staff_in,
            people={each.user.name.lower(): each.user for each in self._rooms.in_room(visitor.room)},
            home=visitor.room,
            confidential=line.private and line.game is not None,
            game=line.game,
            host=visitor.caller.address,
            beside_screen=line.game is None,
        )

    def deliver(self, post: Post) -> None:
        """The posts of one commit arrive together, and are shown together a moment later."""
        if not self._arrived:
            asyncio.get_running_loop().call_soon(self._show_arrived)
        self._arrived.append(post)

    def _show_arrived(self) -> None:
        posts, self._arrived = self._arrived, []
        for post in posts:
            if post.act is Act.CONCEAL and post.cause in self._held:
                del self._held[post.cause]
            elif post.act is Act.MARK and post.cause in self._held:
                self._held[post.cause].marked = True
        for post in posts:
            if post.cause:
                self._show_up_to(post.cause)
            fresh = post.expires_at is None or post.expires_at > self._hall.clock.now()
            if post.act is Act.SAY and fresh and (shown := self._for_chat(post)):
                self._rooms.post(shown)
            self._hall.done(post)

    def _for_chat(self, post: Post) -> Post | None:
        asked_for = (post.cause or "").startswith(_TYPED) and (post.is_reply or (post.private and not post.slot))
        if post.game not in self._on_screens or asked_for or post.urgency is Urgency.REMINDER:
            return post
        if post.urgency is not Urgency.RESULT or post.private:
            return None
        # A line that says what to type next has a button on the screen.
        view = tuple(block for block in post.view if not _tells_what_to_type(block))
        return replace(post, view=view) if view else None

    def _show_up_to(self, key: str) -> None:
        """Show a held line, and first all that came before it. The engine works in order, so it is past those too."""
        while key in self._held:
            held = self._held.pop(first := next(iter(self._held)))
            keep_latest(self._shown, first, None, _REMEMBERED_LINES)
            unheard = held.visitor.dismissed or (self._is_muted(held.visitor) and not held.line.private)
            if not (unheard or (held.line.game and held.line.private)):
                # A line that is sent again after a restart has the same key, so open pages show it once.
                public_key = hashlib.sha256(first.encode()).hexdigest()[:16]
                self._rooms.chat(held.visitor, public_key, held.shown, private=held.line.private, marked=held.marked)


def _tells_what_to_type(block: object) -> bool:
    return isinstance(block, Text) and any(span.style is Style.COMMAND for span in block.spans)
