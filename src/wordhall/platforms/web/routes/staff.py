"""The staff link, and the tools of staff and moderators. A request is judged by the role that its caller has now."""

import asyncio
from typing import Literal, get_args

from aiohttp import web
from pydantic import BaseModel, Field

from wordhall.api import Answer, Room, User, phrase
from wordhall.api._console import Penalty
from wordhall.platforms.web.entrance import MOST_MODERATORS
from wordhall.platforms.web.refusals import Refused, Shut
from wordhall.platforms.web.routes.base import ROOM, Routes, as_json, form_of
from wordhall.platforms.web.visitor import Caller, Role

KICK_SECONDS = 600
MOST_PEOPLE = 50
LATEST_ACTIONS = 100

_Moderating = Literal["mute", "unmute", "kick", "ban", "unban", "remove line", "remove lines", "reset name"]
_Running = Literal[
    "promote", "demote", "make private", "make public", "close hall", "open hall", "new invitation", "run"
]
_DONE = Answer(True, ())


class Order(BaseModel, extra="forbid", strict=True):
    do: _Moderating | _Running
    who: str = Field(default="", max_length=40, pattern="^[0-9a-f]*$")
    minutes: int | None = Field(default=None, ge=1, le=525_600)
    """Left out, for good."""
    key: str = Field(default="", max_length=40)
    """Of a line."""
    command: str = Field(default="", max_length=40)
    arguments: dict[str, str] = {}


class StaffRoutes(Routes):
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/staff/{key}", self._become_staff),
            web.get(f"{ROOM}/staff.json", self._overview),
            web.post(f"{ROOM}/staff", self._order),
        ]

    async def _become_staff(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.entries)
        response = web.Response(status=303, headers={"Location": "/"})
        if not self.cookies.give_staff(response, request.match_info["key"]):
            raise Shut(phrase("That staff link doesn't work. Ask whoever runs the hall for the current one."))
        return response

    async def _officer(self, request: web.Request) -> Caller:
        self.pace(request, self.limits.reads)
        caller = await self.entrance.admit(request, self.room(request))
        if caller.role is Role.PLAYER:
            raise Shut(phrase("That is for staff."))
        return caller

    # Looking

    async def _overview(self, request: web.Request) -> web.Response:
        caller, room, invitations = await self._officer(request), self.room(request), self.entrance.invitations
        words = await self.console.word_filter(room)
        audit = [
            {"at": row.at, "actor": words.censor_name(row.actor), "room": row.room, "action": words.censor(row.action)}
            for row in await self.console.audit(room, LATEST_ACTIONS)
        ]
        return as_json(
            people=await self._people(room, request.query.get("search", "")[:40]),
            audit=audit,
            set_up=await self.console.set_up(room) if caller.role is Role.STAFF else None,
            closed=bool((await invitations.locks_of(room.id)).hall),
            private=await invitations.private_rooms(),
            occupied=sorted({visitor.room.id for visitor in self.hub.rooms.everyone()})[:MOST_PEOPLE],
        )

    async def _people(self, room: Room, search: str) -> list[dict[str, object]]:
        """Those whose names begin with `search`, or else the latest visitors, the moderators and the sanctioned."""
        names = self.entrance.names
        if search.strip():
            accounts = await names.search(search, MOST_PEOPLE)
        else:
            accounts = [*list(reversed(self.hub.rooms.lately))[:MOST_PEOPLE], *await self.entrance.moderators()]
        users = [user for user in await asyncio.gather(*map(names.stored, dict.fromkeys(accounts))) if user]
        members = [each for each in await self.console.members(room, users) if not search.strip() or each.user in users]
        roles = await asyncio.gather(*(self.entrance.role_of(each.user.id) for each in members))
        return [
            {"who": each.user.id, "name": each.user.name, "role": role, "sanctions": each.sanctions}
            | {"balance": each.balance, "here": bool(self.hub.rooms.tabs_of(each.user.id))}
            for each, role in zip(members, roles, strict=True)
        ]

    # Acting

    async def _order(self, request: web.Request) -> web.Response:
        caller, room = await self._officer(request), self.room(request)
        order = await form_of(request, Order)
        if order.do in get_args(_Moderating):
            answer = await self._moderate(caller, room, order)
        elif caller.role is not Role.STAFF:
            raise Shut(phrase("That is for staff."))
        elif order.do == "run":
            answer = await self._run(caller, room, order)
        else:
            answer = await self._arrange(caller, room, order)
        return as_json(accepted=answer.accepted, view=answer.view)

    async def _target(self, room: Room, who: str) -> User:
        """Somebody who was erased under a sanction has no name here any more, but the engine keeps one."""
        if user := await self.entrance.names.stored(who):
            return user
        sanctioned = (each.user for each in await self.console.members(room, ()))
        if user := next((each for each in sanctioned if each.id == who), None):
            return user
        raise Refused(phrase("I don't know anyone by that name."))

    async def _moderate(self, caller: Caller, room: Room, order: Order) -> Answer:
        user, actor = await self._target(room, order.who), caller.action(room, as_staff=True)
        role = await self.entrance.role_of(user.id)
        if role is not Role.PLAYER and caller.role is not Role.STAFF:
            raise Shut(phrase("A moderator can't do that to staff or to a moderator."))
        if role is Role.STAFF and order.do in ("mute", "kick", "ban"):
            raise Shut(phrase("Staff can't be muted, kicked or banned."))
        penalty = Penalty.MUTED if "mute" in order.do else Penalty.BANNED
        match order.do:
            case "mute" | "ban":
                seconds = order.minutes and order.minutes * 60
                answer = await self.console.impose(actor, user, penalty, seconds, here=False)
                await self.entrance.bar_addresses(user.id, self._addresses_of(user))
            case "kick":
                answer = await self.console.impose(actor, user, penalty, KICK_SECONDS, here=True)
            case "unmute" | "unban":
                answer = await self.console.lift(actor, user, penalty)
            case _:
                await self._take_down(room, user, order)
                await self.console.note(actor, f"{order.do} {user.name}")
                return _DONE
        await self.hub.reconsider(self.hub.rooms.tabs_of(user.id))
        return answer

    def _addresses_of(self, user: User) -> set[str]:
        last = self.hub.rooms.lately.get(user.id)
        return {*(tab.caller.address for tab in self.hub.rooms.tabs_of(user.id)), *([last.address] if last else [])}

    async def _take_down(self, room: Room, user: User, order: Order) -> None:
        if order.do == "remove line":
            self.hub.rooms.remove_line(room, order.key, user.id)
            return
        self.hub.rooms.remove_all_of(user.id, user.name)
        if order.do == "reset name":
            self.hub.rename(await self.entrance.names.reset(user.id))

    async def _run(self, caller: Caller, room: Room, order: Order) -> Answer:
        if not any(command.staff and command.name == order.command for command in self.hall.commands):
            raise web.HTTPBadRequest
        member = {"member": await self._target(room, order.who)} if order.who else {}
        answer = await self.console.run(caller.action(room, order.command), {**order.arguments, **member})
        await self.hub.tell_of_settings()
        return answer

    async def _arrange(self, caller: Caller, room: Room, order: Order) -> Answer:
        invitations, rooms, noted = self.entrance.invitations, self.hub.rooms, str(order.do)
        concerned = rooms.in_room(room)
        match order.do:
            case "promote" | "demote":
                user = await self._target(room, order.who)
                if order.do == "promote" and len(await self.entrance.moderators()) >= MOST_MODERATORS:
                    raise Refused(phrase("A hall can have {most} moderators at most.", most=MOST_MODERATORS))
                await self.entrance.set_moderator(user.id, on=order.do == "promote")
                concerned, noted = rooms.tabs_of(user.id), f"{order.do} {user.name}"
            case "make private":
                await invitations.make_private(room.id, {visitor.user.id for visitor in concerned})
            case "make public":
                await invitations.make_public(room.id)
            case "new invitation":
                await invitations.renew(room.id)
                concerned = list(rooms.everyone())
            case _:
                await invitations.close_hall(closed=order.do == "close hall")
                concerned = list(rooms.everyone())
        await self.console.note(caller.action(room), noted)
        await self.hub.reconsider(concerned)
        return _DONE
