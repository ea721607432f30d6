"""Gives roles for streaks and titles, and takes them back.

Without the members intent Discord does not say who has a role, so the bot keeps a record of those that it gave.
Each review compares that record with who has earned what now. No event has to be caught, and a restart loses nothing.
"""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from math import inf
from typing import NoReturn, TypeAlias

import discord
import structlog

from wordhall.api import DAY, Hall, phrase
from wordhall.api._honours import honours_of
from wordhall.platforms.discord.choices import Choices
from wordhall.platforms.discord.hearing import room_of
from wordhall.platforms.discord.interactions import NETWORK_ERRORS
from wordhall.platforms.discord.roles import beyond_the_bot, mention, unfit_as_reward

log = structlog.get_logger()

STREAK, CHAMPION = "streak", "champion"
TICK_SECONDS = 1.0
REVIEW_SECONDS, SOONEST_SECONDS = 600, 10
"""Between two reviews of a server: when nothing has happened there, and at the least."""
_CHANGES_AT_ONCE = 10
"""Servers take turns, so that a big one's first review holds up no other."""
_NOTICE_SECONDS = 7 * DAY
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013

Record: TypeAlias = dict[str, dict[str, bool]]
"""By role, its holders. False marks one for whom Discord's answer is not known, as after a crash."""


class Rewards:
    def __init__(self, hall: Hall, client: discord.Client, choices: Choices) -> None:
        self._hall = hall
        self._client = client
        self._choices = choices
        self._records: dict[int, Record] = {}
        self._reviewed_at: dict[int, float] = {}
        self._nudged: set[int] = set()

    def nudge(self, server: int) -> None:
        """Something may have been earned or lost there."""
        if self._choices[server].notices_to:
            self._nudged.add(server)

    def saw(self, member: discord.Member) -> None:
        """Somebody who left and came back has lost their roles."""
        for role, holders in self._records.get(member.guild.id, {}).items():
            if holders.get(str(member.id)) and not member.get_role(int(role)):
                holders[str(member.id)] = False
                self.nudge(member.guild.id)

    def due(self) -> list[discord.Guild]:
        guilds = (self._client.get_guild(server) for server in self._choices if self._is_due(server))
        return [guild for guild in guilds if guild and not guild.unavailable]

    def _is_due(self, server: int) -> bool:
        since = self._hall.clock.now() - self._reviewed_at.get(server, -inf)
        wait = SOONEST_SECONDS if server in self._nudged else REVIEW_SECONDS
        return self._choices[server].notices_to is not None and not 0 <= since < wait

    async def run(self) -> NoReturn:
        while True:
            for guild in self.due():
                began = self._hall.clock.now()
                self._nudged.discard(guild.id)
                self._reviewed_at.pop(guild.id, None)  # it stays due until this is over
                try:
                    await self._review(guild)
                except NETWORK_ERRORS as error:
                    log.warning("Reward roles must wait", server=guild.name, why=type(error).__name__)
                except Exception:
                    log.exception("Reward roles could not be reviewed", server=guild.name)
                self._reviewed_at[guild.id] = began
            await asyncio.sleep(TICK_SECONDS)

    async def _review(self, guild: discord.Guild) -> None:
        if guild.id not in self._records:
            self._records[guild.id] = json.loads(await self._hall.recall(f"rewarded {guild.id}") or "{}")
        record, earned = self._records[guild.id], await self._earned(guild.id)
        for role_id in sorted({*record, *earned}):
            if role := guild.get_role(int(role_id)):
                await self._review_role(role, record.setdefault(role_id, {}), earned.get(role_id, set()))
            elif record.pop(role_id, None):
                await self._save(guild.id)

    async def _earned(self, server: int) -> dict[str, set[str]]:
        """By role, who should have it."""
        honours, earned = honours_of(self._hall), defaultdict[str, set[str]](set)
        rewards = [(*reward.partition(" ")[::2], str(role)) for reward, role in self._choices[server].rewards.items()]
        if lengths := [(int(days), role) for kind, days, role in rewards if kind == STREAK]:
            streaks = await honours.streaks(str(server), min(lengths)[0])
            for days, role in lengths:
                earned[role].update(user for user, length in streaks.items() if length >= days)
        if titles := [(game, role) for kind, game, role in rewards if kind == CHAMPION]:
            champions = await honours.champions(str(server))
            for game, role in titles:
                earned[role].update(*(users for name, users in champions.items() if game in ("", name)))
        return earned

    async def _review_role(self, role: discord.Role, holders: dict[str, bool], earned: set[str]) -> None:
        lapsed, new = sorted(holders.keys() - earned), sorted(user for user in earned if not holders.get(user))
        if (lapsed or new) and (why := beyond_the_bot(role)):
            await self._tell(role, why)
            return
        # The role may have been given powers since it was chosen.
        if new and (why := unfit_as_reward(role, self._choices[role.guild.id])):
            await self._tell(role, why)
            new = []
        if not (users := (lapsed + new)[:_CHANGES_AT_ONCE]):
            return
        holders.update(dict.fromkeys(users, False))
        await self._save(role.guild.id)
        try:
            for user in users:
                await self._change(role, user, give=user in earned)
                if user in earned:
                    holders[user] = True
                else:
                    del holders[user]
            if len(users) < len(lapsed + new):
                self.nudge(role.guild.id)
        except discord.Forbidden:
            why = phrase("Discord won't let me give or take back {role}. Check my permissions.", role=mention(role))
            await self._tell(role, why)
        await self._save(role.guild.id)

    async def _change(self, role: discord.Role, user: str, *, give: bool) -> None:
        """Somebody who has left counts as done."""
        change = self._client.http.add_role if give else self._client.http.remove_role
        try:
            await change(role.guild.id, user, role.id, reason=self._hall.translate(phrase("A reward for word games")))
        except discord.NotFound as error:
            if error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                raise

    async def _save(self, server: int) -> None:
        await self._hall.remember(f"rewarded {server}", json.dumps(self._records[server]))

    async def _tell(self, role: discord.Role, why: str) -> None:
        """In the channel where the rewards were chosen, and not again for a week."""
        guild, key = role.guild, f"reward trouble {role.id}"
        if await self._hall.recall(key) == why:
            return
        log.warning("A reward role cannot be given", server=guild.name, role=role.name, why=str(why))
        channel = self._client.get_partial_messageable(self._choices[guild.id].notices_to or 0, guild_id=guild.id)
        offer = await self._hall.offer(room_of(self._hall, guild.id, channel.id, None, guild))
        with suppress(discord.Forbidden, discord.NotFound):
            await channel.send(self._hall.translate(why, offer.language))
        await self._hall.remember(key, str(why), keep=_NOTICE_SECONDS)
