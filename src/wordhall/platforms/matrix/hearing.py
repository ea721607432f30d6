"""From a room's events to what the engine is told."""

import time
from contextlib import suppress
from dataclasses import replace

from wordhall.api import EVERYWHERE, Barred, Hall, Message, User, phrase, without_mention
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.matrix import events
from wordhall.platforms.matrix.client import Client
from wordhall.platforms.matrix.events import ENCRYPTED, LEVELS, MEMBER, MESSAGE, Json, is_new_message, table_at, text_at
from wordhall.platforms.matrix.ids import localpart
from wordhall.platforms.matrix.options import USER_ID
from wordhall.platforms.matrix.posting import Poster
from wordhall.platforms.matrix.rooms import Rooms, Venue
from wordhall.platforms.matrix.state import RoomState
from wordhall.platforms.text import without_name

STALE_SECONDS = 3600
"""What was said longer ago than this, while the bot was away, is passed over."""
KEY_SECONDS = 5.0
"""A key can arrive after its message, especially from another server."""
_MOST_MISSED = 1000


class Hearing:
    def __init__(self, hall: Hall, client: Client, rooms: Rooms, poster: Poster, masters: tuple[str, ...]) -> None:
        self._hall = hall
        self._client = client
        self._rooms = rooms
        self._poster = poster
        self._masters = masters
        self.sealed: list[tuple[RoomState, Json, float]] = []
        """Messages that wait for their key, and until when."""

    async def take(self, joined: Json, since: str, *, after_a_break: bool) -> None:
        """The joined rooms of a sync. It returns once all is committed."""
        waiting, self.sealed = self.sealed, []
        for state, event, until in waiting:
            if state.id in self._rooms.joined and not state.successor:  # the bot may have had to leave meanwhile
                await self._hear(state, event, until)
        oldest = (time.time() - STALE_SECONDS) * 1000 if after_a_break else 0
        heard = [
            (event, state)
            for room_id, room in joined.items()
            if not (state := self._rooms.joined[room_id]).successor
            for event in await self._since_joining(room_id, room, since)
        ]
        if after_a_break:  # a game may have begun in a room and gone on in private
            heard.sort(key=lambda each: each[0]["origin_server_ts"])
        for event, state in heard:
            if "state_key" in event:
                self._bar(state, event)
            elif is_new_message(event) and event["origin_server_ts"] >= oldest and event["sender"] != self._client.me:
                await self._hear(state, event, time.monotonic() + KEY_SECONDS)

    async def _since_joining(self, room_id: str, room: Json, since: str) -> list[Json]:
        news, timeline = events.events_in(room, "timeline"), table_at(room, "timeline")
        if timeline.get("limited") and not any(map(self._is_my_arrival, news)):
            span = {"from": timeline["prev_batch"], "to": since, "dir": "b", "limit": _MOST_MISSED}
            with suppress(Rejected):
                news[:0] = reversed((await self._client.request("GET", "rooms", room_id, "messages", **span))["chunk"])
        return news[max((at for at, event in enumerate(news) if self._is_my_arrival(event)), default=0) :]

    def _is_my_arrival(self, event: Json) -> bool:
        before = table_at(table_at(event, "unsigned"), "prev_content").get("membership")
        is_mine = event["type"] == MEMBER and event.get("state_key") == self._client.me
        return is_mine and event["content"].get("membership") == "join" != before

    def _bar(self, state: RoomState, event: Json) -> None:
        """At a kick, a ban, or a power level that is too low to speak."""
        barred = []
        if event["type"] == LEVELS:
            barred = [each for each in state.members if state.membership(each) == "join" and not state.may_speak(each)]
        elif event["type"] == MEMBER and event["content"].get("membership") in ("leave", "ban"):
            barred = [event["state_key"]] if event["state_key"] != event["sender"] else []
        if venue := self._rooms.venue_at(state.id):
            for user_id in barred:
                self._hall.submit(Barred(state.user(user_id), venue.key))

    async def _hear(self, state: RoomState, event: Json, patient_until: float) -> None:
        author, venue = state.user(event["sender"]), self._rooms.venue_at(state.id)
        if not venue and self._rooms.partner_in(state) != author.id:
            notice = phrase("This chat is not private, so I don't play here. Start a new one with me alone.")
            await self._poster.tell_once(state, notice, about="shared", seconds=None)
        elif opened := self._client.decrypted(state.id, event) if event["type"] == ENCRYPTED else event:
            if opened["type"] == MESSAGE and opened["content"].get("msgtype") == "m.text" and is_new_message(opened):
                await self._hall.submit(await self._message(state, venue, opened))
        elif time.monotonic() < patient_until:
            self.sealed.append((state, event, patient_until))
        else:
            notice = phrase(
                "{player}: I couldn't decrypt your message. Let your app send to unverified devices, and try again.",
                player=author.name,
            )
            await self._poster.tell_once(state, notice, about=f"sealed {author.id}", seconds=STALE_SECONDS)

    async def _message(self, state: RoomState, venue: Venue | None, event: Json) -> Message:
        me, sender = self._client.me, event["sender"]
        text, named = self._without_me(state, events.text_of(event["content"]))
        places = list(self._rooms.open())
        people = _people_in(text, [state] if venue else [each for _, each in places])
        staff_in = EVERYWHERE if sender in self._masters else {at.key for at, each in places if each.is_staff(sender)}
        message = Message(state.user(sender), text, None, event["event_id"], named, staff_in, people)
        if venue is None:
            await self._poster.answer_in(state, sender)
            homes = [self._rooms.room(at) for at, each in places if each.may_speak(sender)]
            theirs = await self._hall.rooms_of(message.author)
            may_enter = {*homes, *(room for room in theirs if any(room.server == home.server for home in homes))}
            return replace(message, may_enter=may_enter, home=homes[0] if len(homes) == 1 else None)
        thread, answered = await self._context(state, events.relation(event))
        spoken_to = {*answered, *events.mentioned_in(event["content"]), *(user.id for user in people.values())}
        addressed = named or me in spoken_to
        aside = not named and bool(spoken_to - {me, sender})
        return replace(message, room=self._rooms.room(venue, thread), addressed=addressed, aside=aside)

    def _without_me(self, state: RoomState, text: str) -> tuple[str, bool]:
        me = self._client.me
        if me in USER_ID.findall(text):
            return without_mention(text, me[1:])
        for name in (state.user(me).name, localpart(me)):
            rest, named = without_name(text, name)
            # The name may also be the start of a namesake's id, on another server.
            if named and USER_ID.findall(rest) == USER_ID.findall(text):
                return rest, True
        return text, False

    async def _context(self, state: RoomState, relates: Json) -> tuple[str, list[str]]:
        """The thread, and who is replied to. A thread on a message of the bot's only replies to that message."""
        thread = text_at(relates, "event_id") if relates.get("rel_type") == "m.thread" else ""
        answered = "" if relates.get("is_falling_back") else text_at(table_at(relates, "m.in_reply_to"), "event_id")
        if thread and (starter := await self._sender_of(state, thread)) in (self._client.me, ""):
            return "", [await self._sender_of(state, answered) if answered else starter]
        return thread, [await self._sender_of(state, answered)] if answered else []

    async def _sender_of(self, state: RoomState, event_id: str) -> str:
        """Empty if the message cannot be found, which makes a reply to it talk, and costs nobody a guess."""
        with suppress(Later, Rejected, UnicodeError):
            return text_at(await self._client.request("GET", "rooms", state.id, "event", event_id[:255]), "sender")
        return ""


def _people_in(text: str, states: list[RoomState]) -> dict[str, User]:
    return {
        each.lower(): state.user(each) for each in USER_ID.findall(text) for state in states if each in state.members
    }
