"""Who a request is from, and whether they may come in. It is asked again whenever that may have changed."""

import asyncio
import ipaddress
from collections.abc import Iterable
from contextlib import suppress

from aiohttp import web

from wordhall.api import DAY, Hall, Renamed, Room, duration, phrase
from wordhall.api._console import Penalty, Standing, console_of
from wordhall.platforms.web.accounts import Accounts, SignedIn
from wordhall.platforms.web.cookies import STAFF_LIFE, Cookies
from wordhall.platforms.web.guards import address_of
from wordhall.platforms.web.invitations import Invitations
from wordhall.platforms.web.names import Names
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.refusals import Nameless, Shut
from wordhall.platforms.web.visitor import Caller, Role

ADDRESS_BAN = 7 * DAY
"""At most. Addresses change hands, and are shared."""
MOST_MODERATORS = 100
_CLOSED = phrase("This hall is for those who have been invited.")
_PRIVATE = phrase("This room is private. Ask somebody in it for its link.")


class Entrance:
    def __init__(self, hall: Hall, options: WebOptions, cookies: Cookies) -> None:
        self._hall = hall
        self._console = console_of(hall)
        self._options = options
        self.cookies = cookies
        self.accounts = Accounts(hall)
        self.names = Names(hall, self.room("hall"))
        self.invitations = Invitations(hall, cookies)

    def room(self, name: str) -> Room:
        return Room(self._hall.connection, "hall", name, f"#{name}", self._options.name)

    async def signed_in(self, request: web.Request) -> SignedIn | None:
        cookie = self.cookies.player_of(request)
        return await self.accounts.signed_in(cookie, request.headers.get("User-Agent", "")) if cookie else None

    async def identify(self, request: web.Request, room: Room) -> Caller:
        """Raises `Nameless`. A player who is banned is still somebody, with a right to their data."""
        if (signed_in := await self.signed_in(request)) is None:
            raise Nameless(phrase("This device has been signed out.") if self.cookies.player_of(request) else "")
        account, standing = signed_in.account, await self._console.standing(signed_in.account, room)
        if len(standing.accounts) > 1:
            account = await self._merged(standing.accounts) or account
        if (user := await self.names.user(account)) is None:
            raise Nameless(phrase("Your name can't be used here any more. Please pick another."))
        if await self._are_staff_rights(mark := self.cookies.staff_mark(request)):
            role = Role.STAFF
            await self.accounts.mark_staff(account, mark)
            if await self._hall.recall(key := f"holder of {mark}") is None:
                await self._hall.remember(key, f"{signed_in.account} {signed_in.device}", keep=STAFF_LIFE)
        else:
            role = Role.MODERATOR if await self._moderates({account, *standing.accounts}) else Role.PLAYER
        return Caller(user, role, signed_in.device, standing, address_of(request, self._options))

    async def admit(self, request: web.Request, room: Room) -> Caller:
        """Raises `Shut`, or else `Nameless`, so that nobody picks a name only to be turned away."""
        try:
            caller = await self.identify(request, room)
        except Nameless:
            await self.let_see(request, room)
            raise
        if caller.role is not Role.STAFF and caller.standing.has(Penalty.BANNED, self._hall.clock.now()):
            raise Shut(self._ban_in_words(caller.standing))
        locks = await self.invitations.locks_of(room.id)
        if locks.room and caller.role is Role.PLAYER:
            accounts = {caller.user.id, *caller.standing.accounts}
            if not (await self.invitations.is_guest(room.id, locks, accounts) or await self._is_invited(request, room)):
                raise Shut(_PRIVATE)
            await self.invitations.add_guests(room.id, locks, [caller.user.id])
        # In a closed hall it is for staff to say who comes in.
        may_invite = not locks.hall or caller.role is not Role.PLAYER
        caller.invitation = self.invitations.path_of(room.id, locks) if may_invite else None
        caller.private = bool(locks.room)
        return caller

    async def let_see(self, request: web.Request, room: Room) -> None:
        """For somebody who has no name. Raises `Shut` unless the room is open to them."""
        locks = await self.invitations.locks_of(room.id)
        if await self.is_staff(request):
            return
        if locks.hall and not (await self._is_invited(request) or await self.signed_in(request)):
            raise Shut(_CLOSED)
        if locks.room and not (await self._is_invited(request, room) or await self.signed_in(request)):
            raise Shut(_PRIVATE)

    async def let_read(self, request: web.Request, room: Room) -> None:
        """What a room shows, such as its leaderboards, needs no name unless the room or the hall is locked."""
        if any(await self.invitations.locks_of(room.id)):
            await self.admit(request, room)

    async def welcome(self, request: web.Request) -> None:
        """Raises `Shut` if this browser may not make a new player."""
        if await self.is_staff(request):
            return
        if (await self.invitations.locks_of("")).hall and not await self._is_invited(request):
            raise Shut(_CLOSED)
        barred = await self._hall.recall(self._address_key(address_of(request, self._options)))
        standing = await self._console.standing(barred.removeprefix("by "), self.room("")) if barred else Standing()
        if any(standing.has(penalty, self._hall.clock.now()) for penalty in Penalty):
            raise Shut(phrase("New players from your address can't join just now."))

    async def bar_addresses(self, account: str, addresses: Iterable[str]) -> None:
        """While the account is muted or banned, no new player can come from them. Those who play already go on."""
        for address in addresses:
            # Behind a proxy that the hall has not been told of, everybody seems to come from this machine.
            if not _is_loopback(address):
                # "by" keeps the memo from being erased with the player.
                await self._hall.remember(self._address_key(address), f"by {account}", keep=ADDRESS_BAN)

    async def is_staff(self, request: web.Request) -> bool:
        return await self._are_staff_rights(self.cookies.staff_mark(request))

    async def _are_staff_rights(self, mark: str) -> bool:
        """They end when the device that first used them is signed out, so a lost phone does not keep them."""
        if not (mark and self.cookies.is_current(mark)):
            return False
        holder = await self._hall.recall(f"holder of {mark}")
        return holder is None or await self.accounts.still_signed_in(*holder.split()) is not None

    async def role_of(self, account: str) -> Role:
        """Of somebody who need not be here."""
        record, standing = await asyncio.gather(
            self.accounts.load(account), self._console.standing(account, self.room(""))
        )
        if record and await self._are_staff_rights(record.staff_mark):
            return Role.STAFF
        return Role.MODERATOR if await self._moderates({account, *standing.accounts}) else Role.PLAYER

    async def moderators(self) -> list[str]:
        return list(await self._console.recall_all("moderator ", MOST_MODERATORS))

    async def set_moderator(self, account: str, *, on: bool) -> None:
        for each in [account] if on else {account, *(await self._console.standing(account, self.room(""))).accounts}:
            await self._hall.remember(f"moderator {each}", "yes" if on else None)

    async def _moderates(self, accounts: Iterable[str]) -> bool:
        return any(await asyncio.gather(*(self._hall.recall(f"moderator {account}") for account in accounts)))

    async def _merged(self, accounts: tuple[str, ...]) -> str | None:
        order = await self.accounts.merge(accounts)
        for other in order[1:]:
            await self.names.release(other)
        if len(order) > 1 and (user := await self.names.user(order[0])):
            self._hall.submit(Renamed(user, user))
        return order[0] if order else None

    async def _is_invited(self, request: web.Request, room: Room | None = None) -> bool:
        """To this room, or to any."""
        name, token = self.cookies.invitation_of(request)
        return bool(token) and (room is None or room.id == name) and await self.invitations.is_good(name, token)

    def _address_key(self, address: str) -> str:
        return f"barred {self.cookies.digest(f'address {address}')[:32]}"

    def _ban_in_words(self, standing: Standing) -> str:
        if (until := (standing.penalties or {})[Penalty.BANNED]) is None:
            return phrase("You are banned from this hall.")
        left = duration(until - self._hall.clock.now())
        return phrase("A moderator has sent you out. You can come back in {time}.", time=left)


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_network(address).is_loopback
    return False
