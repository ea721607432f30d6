"""A player's devices, and the codes that add one.

A device's cookie holds the account's id and a secret of its own. The account lists the hashes of its devices' cookies,
so one can be signed out without the others. A cookie from 1.0.0 holds the id alone, and counts as the first device.
"""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from typing import NamedTuple

from pydantic import BaseModel

from wordhall.api import DAY, Hall, tidy
from wordhall.platforms.web.refusals import Nameless

MOST_DEVICES = 10
CODE_SECONDS = 600
DEVICE_CODE, RECOVERY_CODE = 10, 20
"""Their lengths: 47 and 95 bits."""
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"  # no look-alikes, and no vowels to spell a word with
# Every browser claims to be several, so the order matters.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Mac OS": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


class Device(BaseModel):
    id: str
    label: str = ""
    seen: float = 0
    """To the nearest day."""


class Account(BaseModel):
    since: float = 0
    devices: list[Device] = []
    merged_into: str = ""
    code: str = ""
    recovery: str = ""
    """With `code`, the key of the memo that leads back here."""
    staff_mark: str = ""
    """Shows that one of its devices holds a staff cookie."""


class SignedIn(NamedTuple):
    account: str
    device: str


class Accounts:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._changing = asyncio.Lock()

    async def load(self, account: str) -> Account | None:
        if stored := await self._hall.recall(f"account {account}"):
            return Account.model_validate_json(stored)
        named = await self._hall.recall(f"user {account}")
        return Account(devices=[Device(id=_hashed(account))]) if named else None

    async def signed_in(self, cookie: str, agent: str = "") -> SignedIn | None:
        return await self.still_signed_in(account_in(cookie), _hashed(cookie), agent)

    async def still_signed_in(self, account: str, device: str, agent: str | None = None) -> SignedIn | None:
        """With `agent`, the device is being used just now."""
        record = await self.load(account)
        while record and record.merged_into:
            record = await self.load(account := record.merged_into)
        known = next((each for each in record.devices if each.id == device), None) if record else None
        if known and agent is not None and abs(self._hall.clock.now() - known.seen) > DAY:
            async with self._changed(account) as record:
                for each in record.devices:
                    if each.id == device:
                        each.seen, each.label = self._hall.clock.now(), _label(agent) or each.label
        return SignedIn(account, device) if known else None

    async def add_device(self, account: str, agent: str, *, first: bool = False) -> str:
        """Returns what its cookie holds."""
        cookie, now = f"{account}-{secrets.token_hex(16)}", self._hall.clock.now()
        async with self._changed(account) as record:
            if first:
                record.since, record.devices = now, []
            record.devices.append(Device(id=_hashed(cookie), label=_label(agent), seen=now))
            record.devices = sorted(record.devices, key=lambda each: each.seen)[-MOST_DEVICES:]
        return cookie

    async def sign_out(self, account: str, device: str) -> None:
        """A code that the device may have shown to somebody goes with it."""
        async with self._changed(account) as record:
            record.devices = [each for each in record.devices if each.id != device]
            await self._hall.remember(record.code, None)

    async def mark_staff(self, account: str, mark: str) -> None:
        async with self._changed(account) as record:
            record.staff_mark = mark

    async def new_code(self, account: str, *, for_recovery: bool) -> str:
        """It takes the place of the last one of its kind."""
        code = "".join(secrets.choice(_ALPHABET) for _ in range(RECOVERY_CODE if for_recovery else DEVICE_CODE))
        key, field = f"code {_hashed(code)}", "recovery" if for_recovery else "code"
        async with self._changed(account) as record:
            await self._hall.remember(getattr(record, field), None)
            await self._hall.remember(key, account, keep=None if for_recovery else CODE_SECONDS)
            setattr(record, field, key)
        return "-".join(re.findall(".{5}", code))

    async def redeem(self, typed: str) -> str | None:
        """Spend a code of either kind, and return its account."""
        key = f"code {_hashed(''.join(filter(str.isalnum, tidy(typed).upper())))}"
        async with self._changing:
            if account := await self._hall.recall(key):
                await self._hall.remember(key, None)
        while account and (record := await self.load(account)) and record.merged_into:
            account = record.merged_into
        return account

    async def merge(self, accounts: tuple[str, ...]) -> list[str]:
        """Make one of the accounts that `link` has given to one player. Returns their ids, the one that stays first."""
        async with self._changing:
            loaded = {account: await self.load(account) for account in accounts}
            apart = {account: record for account, record in loaded.items() if record and not record.merged_into}
            names = {account: await self._hall.recall(f"user {account}") or "" for account in apart}
            # The age of an account from 1.0.0 is unknown. There, a second name was the first with something added.
            order = sorted(apart, key=lambda account: (apart[account].since, len(names[account]), account))
            for other in order[1:]:
                apart[order[0]].devices += apart[other].devices
                await self._save(order[0], apart[order[0]])
                await self._hall.remember(apart[other].recovery, None)
                await self._save(other, Account(merged_into=order[0]))
        return order

    @asynccontextmanager
    async def _changed(self, account: str) -> AsyncIterator[Account]:
        async with self._changing:
            if (record := await self.load(account)) is None:
                raise Nameless  # they were erased just now
            before = record.model_copy(deep=True)
            yield record
            if record != before:
                await self._save(account, record)

    async def _save(self, account: str, record: Account) -> None:
        await self._hall.remember(f"account {account}", record.model_dump_json())


def account_in(cookie: str) -> str:
    return cookie.partition("-")[0]


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


def _label(agent: str) -> str:
    """Such as `Firefox, Android`. It is only there to help a player tell their devices apart."""
    found = (next((name for sign, name in known.items() if sign in agent), "") for known in (_BROWSERS, _SYSTEMS))
    return ", ".join(filter(None, found))
