"""Reads mentions and private messages, and plays them in the order in which the server received them."""

import asyncio

from wordhall.api import DAY, CaughtUp, Hall, Message, Outcome, Room, bare, tidy
from wordhall.delivery.errors import Later
from wordhall.platforms.feed.network import Heard, Network

GAME = "botgle"
INDEXING_SECONDS = 3
"""A post can take this long to show up in the list of mentions."""
_COMMANDS = {
    "notify": "botgle notify",
    "warn": "botgle warn",
    "stop": "botgle unsubscribe",
    "unsubscribe": "botgle unsubscribe",
    "season": "botgle season",
    "stats": "stats botgle",
}
"""All that can be asked of Botgle here. Any other command would turn a play with no new word into a reply."""


class Reader:
    def __init__(self, hall: Hall, network: Network, room: Room) -> None:
        self._hall = hall
        self._network = network
        self._room = room
        self._games = [game.name for game in hall.games if game.on_feeds]
        # Botgle keeps to its schedule. Any other game is started by its name.
        self._commands = _COMMANDS | {name: name for name in self._games if name != GAME}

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
        """The engine stores the ids of what it took. What it ignored is noted here, or a later board might take it."""
        hall, seen = self._hall, f"seen {heard.id}"
        if await hall.recall(seen):
            return
        await hall.remember(f"ref {heard.id}", heard.ref, keep=DAY)
        words = [word for word in map(bare, tidy(heard.text).lstrip("!").split()) if word not in ("", GAME)]
        command = self._commands.get(" ".join(words))
        played = not heard.private and await self._play(heard)
        if command and not played:
            thread = f"subscribed {heard.author.id}"
            # A private request is the better one to answer reminders to, so a public one does not replace it.
            if command in (_COMMANDS["notify"], _COMMANDS["warn"]) and (heard.private or not await hall.recall(thread)):
                await hall.remember(thread, heard.ref)
            await self._submit(heard, command, game=None)
        await hall.remember(seen, "yes", keep=7 * DAY)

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
