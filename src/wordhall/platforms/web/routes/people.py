"""A player's own affairs: their name, devices and data."""

import asyncio
import secrets

from aiohttp import web

from wordhall.api import phrase
from wordhall.api._console import Penalty
from wordhall.platforms.web.accounts import CODE_SECONDS, account_in
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.pages import LONGEST_ROOM, qr_rows, room_named
from wordhall.platforms.web.refusals import Refused, Shut, TooMany
from wordhall.platforms.web.routes.base import ROOM, Context, Routes, as_json
from wordhall.platforms.web.visitor import Caller, Role

_SUFFIX = 6
"""Random characters at the end of the name of a private room that a player makes, so that it takes nobody's room."""


class PeopleRoutes(Routes):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._accounts = self.entrance.accounts
        self._joining = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/name", self._name),
            web.post("/sign-in", self._sign_in),
            web.get(f"{ROOM}/me.json", self._profile),
            web.get(f"{ROOM}/me/data.json", self._data),
            web.post(f"{ROOM}/me/code", self._device_code),
            web.post(f"{ROOM}/me/recovery", self._recovery_code),
            web.post(f"{ROOM}/me/sign-out", self._sign_out),
            web.post(f"{ROOM}/me/erase", self._erase),
            web.post(f"{ROOM}/me/private-room", self._private_room),
        ]

    async def _name(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.entries)
        typed, response = await _text_of(request), web.Response(status=204)
        if signed_in := await self.entrance.signed_in(request):
            await self._check_may_rename(request, signed_in.account)
            self.hub.rename(await self.entrance.names.claim(signed_in.account, typed))
            return response
        await self.entrance.welcome(request)
        async with self._joining:
            # After erasure a browser keeps its id, or erasing would lift a ban and give a second daily attempt.
            former = account_in(self.cookies.player_of(request) or "")
            account = former if former and not await self._accounts.load(former) else secrets.token_hex(12)
            user = await self.entrance.names.claim(account, typed)
            cookie = await self._accounts.add_device(account, request.headers.get("User-Agent", ""), first=True)
        self.hub.rename(user)
        self.cookies.give_player(response, cookie)
        return response

    async def _check_may_rename(self, request: web.Request, account: str) -> None:
        """A name is a way of talking, too. Somebody who has lost theirs must be able to pick another."""
        standing, now = await self.console.standing(account, self.entrance.room("")), self.hall.clock.now()
        punished = any(standing.has(penalty, now) for penalty in Penalty) and not await self.entrance.is_staff(request)
        if punished and await self.entrance.names.user(account):
            raise Shut(phrase("You can't change your name while you are muted or banned."))
        if not self.limits.renames.take(account):
            raise TooMany(phrase("That is a lot of names. Please wait a minute."))

    async def _sign_in(self, request: web.Request) -> web.Response:
        """With a code from another device, or a recovery code."""
        if not self.limits.codes.take(address_of(request, self.options)):
            raise TooMany(phrase("Too many tries. Please wait a minute."))
        if (account := await self._accounts.redeem(await _text_of(request))) is None:
            raise Refused(phrase("That code is wrong, used or too old."))
        before, response = await self.entrance.signed_in(request), web.Response(status=204)
        self.cookies.give_player(
            response, await self._accounts.add_device(account, request.headers.get("User-Agent", ""))
        )
        if before:
            await self._accounts.sign_out(*before)
            for tab in self.hub.rooms.tabs_of(before.account):
                if tab.caller.device == before.device:
                    tab.cut_off()
        await self.hub.reconsider_devices_of(account)
        return response

    async def _caller(self, request: web.Request) -> Caller:
        self.pace(request, self.limits.reads)
        return await self.entrance.identify(request, self.room(request))

    async def _profile(self, request: web.Request) -> web.Response:
        caller = await self._caller(request)
        account = await self._accounts.load(caller.user.id)
        devices = (
            [each.model_dump() | {"this": each.id == caller.device} for each in account.devices] if account else []
        )
        recovery = bool(account and await self.hall.recall(account.recovery))
        profile = await self.console.profile(caller.user, self.room(request))
        return as_json(you=caller.person, devices=devices, recovery=recovery, profile=profile)

    async def _data(self, request: web.Request) -> web.Response:
        caller = await self._caller(request)
        return as_json(view=(await self.hall.act(caller.action(self.room(request), "mydata"))).view)

    async def _device_code(self, request: web.Request) -> web.Response:
        code = await self._accounts.new_code((await self._caller(request)).user.id, for_recovery=False)
        # After a `#`, the code reaches no proxy's log.
        link = self.link_to(request, f"/r/{self.room(request).id}", f"sign-in/{code}")
        return as_json(code=code, qr=qr_rows(link), until=self.hall.clock.now() + CODE_SECONDS)

    async def _recovery_code(self, request: web.Request) -> web.Response:
        return as_json(code=await self._accounts.new_code((await self._caller(request)).user.id, for_recovery=True))

    async def _sign_out(self, request: web.Request) -> web.Response:
        caller, device, response = await self._caller(request), await _text_of(request), web.Response(status=204)
        await self._accounts.sign_out(caller.user.id, device)
        await self.hub.reconsider_devices_of(caller.user.id)
        if device == caller.device:
            self.cookies.take_back(response)
        return response

    async def _erase(self, request: web.Request) -> web.Response:
        """The page has asked whether they are sure."""
        caller, room = await self._caller(request), self.room(request)
        await self.hall.act(caller.action(room, "forgetme"))
        answer = await self.hall.act(caller.action(room, "forgetme confirm"))
        return as_json(accepted=answer.accepted, view=answer.view)

    async def _private_room(self, request: web.Request) -> web.Response:
        self.pace(request, self.limits.reads)
        caller = await self.entrance.admit(request, self.room(request))
        if caller.role is Role.PLAYER and not self.limits.new_rooms.take(caller.address):
            raise TooMany(phrase("That is a lot of rooms. Please use one that you have made."))
        stem = room_named(await _text_of(request))[: LONGEST_ROOM - _SUFFIX - 1]
        name = room_named(f"{stem} {secrets.token_hex(_SUFFIX // 2)}")
        await self.entrance.invitations.make_private(name, [caller.user.id])
        return as_json(room=name)


async def _text_of(request: web.Request) -> str:
    return (await request.read()).decode(errors="replace")
