"""Sends one post: in a room, in a thread, or in a private chat that may have to be opened first."""

import asyncio
from contextlib import suppress
from uuid import uuid4

from wordhall.api import DAY, Act, Hall, Post, Urgency, User, phrase, view
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.matrix.client import Client
from wordhall.platforms.matrix.events import MESSAGE
from wordhall.platforms.matrix.render import as_edit, in_thread, render
from wordhall.platforms.matrix.rooms import Rooms
from wordhall.platforms.matrix.state import RoomState
from wordhall.platforms.sending import SLOT_SECONDS

_MARK = "⭐"
_INVITE_SECONDS = 600
"""Somebody who turns an invitation down gets no other for this long."""
_OPENING_SECONDS = 60


class Poster:
    def __init__(self, hall: Hall, client: Client, rooms: Rooms) -> None:
        self._hall = hall
        self._client = client
        self._rooms = rooms

    async def send(self, post: Post) -> None:
        if post.act is not Act.SAY:
            await self._redact_or_react(post)
        elif post.private and post.user:
            await self._show(await self._chat_with(post.user) or await self._open_chat(post, post.user), post)
        elif post.room and (state := self._rooms.state_of(post.room)):
            await self._show(state, post, thread=post.room.id if post.room.id != post.room.server else "")
        else:
            raise Rejected("the bot does not play in that room")

    async def tell_once(self, state: RoomState, notice: str, about: str, seconds: float | None) -> None:
        """A notice of the platform's own. If it cannot go out now, it does on the next occasion."""
        if not await self._hall.recall(key := f"told {state.id} {about}"):
            venue = self._rooms.venue_at(state.id)
            language = (await self._hall.offer(self._rooms.room(venue))).language if venue else ""
            (content,) = render(view(self._hall.translate(notice, language)))
            with suppress(Later, Rejected):
                await self._client.send(state.id, MESSAGE, content, uuid4().hex)
                await self._hall.remember(key, "yes", keep=seconds)

    async def answer_in(self, state: RoomState, user_id: str) -> None:
        """Somebody with several private chats is answered in the one that they last used."""
        if await self._hall.recall(f"chat {user_id}") != state.id:
            await self._hall.remember(f"chat {user_id}", state.id, keep=30 * DAY)
            await self._hall.remember(f"invited {user_id}", None)

    async def _show(self, state: RoomState, post: Post, thread: str = "") -> None:
        """Edit the slot's message if it is still in sight. Otherwise a new one takes its place."""
        contents = render(post.view)
        key = f"slot {state.id} {thread} {post.slot}" if post.slot and len(contents) == 1 else None
        board = await self._hall.recall(key) if key else None
        if board and (post.quiet or state.is_in_sight(board)):
            state.follow(board)
            await self._client.send(state.id, MESSAGE, as_edit(contents[0], board), f"{post.id}-0")
            return
        for number, content in enumerate(contents):
            placed = in_thread(content, thread) if thread else content
            sent = await self._client.send(state.id, MESSAGE, placed, f"{post.id}-{number}")
            if key:
                state.follow(sent)
                await self._hall.remember(key, sent, keep=SLOT_SECONDS)

    async def _redact_or_react(self, post: Post) -> None:
        state = self._rooms.state_of(post.room) if post.room and not post.private else None
        if not (state and post.cause and post.cause.startswith("$")):
            return
        if post.act is Act.CONCEAL and state.may_redact(self._client.me):
            await self._client.request("PUT", "rooms", state.id, "redact", post.cause, str(post.id))
        elif post.act is Act.MARK and state.may_send(self._client.me, "m.reaction"):
            reaction = {"m.relates_to": {"rel_type": "m.annotation", "event_id": post.cause, "key": _MARK}}
            await self._client.send(state.id, "m.reaction", reaction, str(post.id))

    async def _chat_with(self, user: User) -> RoomState | None:
        last = await self._hall.recall(f"chat {user.id}")
        chats = [each for each in self._rooms.joined.values() if self._rooms.partner_in(each) == user.id]
        return max(chats, key=lambda chat: (chat.id == last, chat.membership(user.id) == "join"), default=None)

    async def _open_chat(self, post: Post, user: User) -> RoomState:
        try:
            if await self._hall.recall(key := f"invited {user.id}"):
                raise Rejected("they have just turned a private chat down")
            room_id = await self._client.open_chat(user.id)
        except Rejected:
            notice = phrase("{player}: I can't message you in private. Start a chat with me.", player=user.name)
            await self._tell_the_room(post, notice, f"closed {user.id}")
            raise
        await self._hall.remember(key, "yes", keep=_INVITE_SECONDS)
        await self._tell_the_room(post, phrase("{player}: I've invited you to a private chat.", player=user.name), key)
        for _ in range(_OPENING_SECONDS * 10):  # until a sync has shown the invitation, which comes last
            if (chat := self._rooms.joined.get(room_id)) and self._rooms.partner_in(chat) == user.id:
                return chat
            await asyncio.sleep(0.1)
        raise Rejected("the private chat did not open")

    async def _tell_the_room(self, post: Post, notice: str, about: str) -> None:
        if post.room and post.urgency is not Urgency.REMINDER and (state := self._rooms.state_of(post.room)):
            await self.tell_once(state, notice, about, _INVITE_SECONDS)
