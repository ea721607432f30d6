"""Reads mentions and private messages, and plays them in the order in which the server received them."""

import asyncio

from wordhall.api import DAY, CaughtUp, Hall, Line, Message, Outcome, Room, tidy
from wordhall.delivery.errors import Later
from wordhall.platforms.feed.consent import Consent
from wordhall.platforms.feed.network import Heard, Network

INDEXING_SECONDS = 3
"""A post can take this long to show up in the list of mentions."""
_KEYWORDS = {
    "notify": "{game} notify",
    "warn": "{game} warn",
    "stop": "{game} unsubscribe",
    "unsubscribe": "{game} unsubscribe",
    "season": "{game} season",
    "stats": "stats {game}",
}
"""The only commands of the main game on a feed. With more, a play that scores nothing could be taken for one."""
_SUBSCRIBING = ("notify", "warn")


class Reader:
    def __init__(self, hall: Hall, network: Network, room: Room, main_game: str) -> None:
        """`main_game` runs by itself. Any other is started by its name."""
        self._hall = hall
        self._network = network
        self._consent = Consent(hall, network)
        self._room = room
        self._games = [game.name for game in hall.games if game.on_feeds]
        self._main_game = main_game
        self._commands = {word: command.format(game=main_game) for word, command in _KEYWORDS.items()}
        self._commands |= {name: name for name in self._games if name != main_game}

    async def poll(self) -> None:
        hall, began = self._hall, self._hall.clock.now()
        cursor, since = await asyncio.gather(hall.recall("cursor"), hall.recall("since"))
        if since is None:
            await hall.remember("since", since := str(began))
        heard, next_cursor = await self._network.fetch(cursor, float(since))
        for each in sorted(heard, key=lambda each: each.sent_at):
            await self._take(each)
        if next_cursor != cursor:
            await hall.remember("cursor", next_cursor)
        await hall.submit(CaughtUp(began - INDEXING_SECONDS))

    async def _take(self, heard: Heard) -> None:
        """Each message is noted as seen: the engine forgets one that it ignored, and a later game might take it."""
        hall, seen = self._hall, f"seen {heard.id}"
        if await hall.recall(seen):
            return
        await hall.remember(f"ref {heard.id}", heard.ref, keep=DAY)
        await self._consent.note(heard)
        words = Line.read(tidy(heard.text), private=heard.private, addressed=True).words
        # A phone may have split a keyword. In public, `sea son` is more likely two plays.
        keyword = ("" if heard.private else " ").join(word for word in words if word != self._main_game)
        command = "screen" if heard.private and keyword == "screen" else self._commands.get(keyword)
        played = not heard.private and await self._play(heard)
        if command and not played:
            if keyword in _SUBSCRIBING:
                await self._prepare_reminders(heard, keyword)
            await self._submit(heard, command, game=None)
        await hall.remember(seen, "yes", keep=7 * DAY)

    async def _prepare_reminders(self, heard: Heard, keyword: str) -> None:
        thread = f"subscribed {heard.author.id}"
        if not await self._consent.is_known(heard.author):
            await self._consent.ask(heard, keyword)
        elif heard.private or not await self._hall.recall(thread):
            # Reminders are sent as replies to this request. A private one suits that best, so it is kept.
            await self._hall.remember(thread, heard.ref)

    async def _play(self, heard: Heard) -> bool:
        for game in self._games:
            if await self._submit(heard, heard.text, game):
                return True
        return False

    async def _submit(self, heard: Heard, text: str, game: str | None) -> bool:
        """A move in a game, or else a command."""
        message = Message(
            heard.author,
            text,
            None if heard.private else self._room,
            id=heard.id,
            addressed=True,
            home=self._room,
            command=game is None,
            game=game,
            sent_at=heard.sent_at,
        )
        outcome = await self._hall.submit(message)
        if outcome is Outcome.REFUSED:
            raise Later("the engine cannot take messages")
        return outcome is Outcome.HANDLED
