"""The two pages of `/setup`: how things stand in words, and below that the pickers."""

from typing import Any, TypeAlias

import discord
from discord import ChannelType, SelectOption
from discord.ui import Button, ChannelSelect, RoleSelect, Select

from wordhall.api import Hall, phrase, plural
from wordhall.api._console import SetUp
from wordhall.platforms.discord.access import lets_post
from wordhall.platforms.discord.choices import Chosen
from wordhall.platforms.discord.render import escape
from wordhall.platforms.discord.rewards import CHAMPION, STREAK
from wordhall.platforms.discord.roles import beyond_the_bot, unfit_as_reward
from wordhall.platforms.discord.widgets import controls

SETUP_CONTROL = "setup:"
_STREAK_DAYS = (3, 5, 7, 10, 14, 30, 50, 100, 200, 365)
_MOST_PICKED, _LONGEST_LABEL, _LONGEST_PAGE = 25, 100, 2000
_WITH_CHAT = [
    *(ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice, ChannelType.stage_voice),
    *(ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread),
]

Page: TypeAlias = tuple[str, discord.ui.View]
_Channel: TypeAlias = discord.abc.GuildChannel | discord.Thread


def rewards_on_offer(hall: Hall) -> dict[str, str]:
    """Each with its name."""
    streak = {
        f"{STREAK} {days}": plural("A streak of {count} day", "A streak of {count} days", days) for days in _STREAK_DAYS
    }
    titles = {f"{CHAMPION} {game.name}": phrase("Champion at {game}", game=game.title) for game in hall.games}
    return dict([*streak.items(), (CHAMPION, phrase("Champion at any game")), *titles.items()][:_MOST_PICKED])


class Pages:
    def __init__(self, hall: Hall, guild: discord.Guild, set_up: SetUp, chosen: Chosen) -> None:
        self._hall = hall
        self._guild = guild
        self._set_up = set_up
        self._chosen = chosen

    def settings(self, fault: str | None, *, may_name_staff: bool) -> Page:
        set_up, chosen, channels = self._set_up, self._chosen, self._channels()
        staff_role = self._guild.get_role(chosen.staff_role or 0)
        languages = [
            SelectOption(label=name, value=code, default=code == set_up.language)
            for code, name in set_up.languages.items()
        ]
        lines = [
            *self._about_channels(channels),
            *self._about_staff(staff_role),
            phrase("Language: {language}", language=set_up.languages[set_up.language]),
            phrase("Daily wins pay {currency}.", currency=escape(set_up.currency))
            if set_up.economy
            else phrase("The economy is off."),
        ]
        return self._words(phrase("Setup"), lines, fault), controls(
            ChannelSelect(
                **self._picker("channels", phrase("Channels to play in")),
                channel_types=_WITH_CHAT,
                min_values=0,
                max_values=_MOST_PICKED,
                default_values=[discord.Object(channel.id) for channel in channels[:_MOST_PICKED]],
                # A pick replaces the whole list, and would lose those that do not fit.
                disabled=len(channels) > _MOST_PICKED,
            ),
            self._role_picker("staff", phrase("Staff role"), staff_role, disabled=not may_name_staff),
            Select(**self._picker("language", phrase("Language")), options=languages[:_MOST_PICKED]),
            self._button("economy", phrase("Turn the economy off"), "off")
            if set_up.economy
            else self._button("economy", phrase("Turn the economy on"), "on"),
            self._button("pictures", phrase("Show boards as emoji"), "off")
            if chosen.pictures
            else self._button("pictures", phrase("Show boards as images"), "on"),
            self._button("rewards", phrase("Reward roles")),
        )

    def rewards(self, picked: str, fault: str | None) -> Page:
        offered = rewards_on_offer(self._hall)
        roles = {reward: self._guild.get_role(self._chosen.rewards.get(reward, 0)) for reward in offered}
        troubles = (unfit_as_reward(role, self._chosen) or beyond_the_bot(role) for role in roles.values() if role)
        lines = [
            phrase("Choose a reward, and then its role. I take the role back when the streak or the title is lost."),
            *(f"{self._say(offered[reward])}: {role.mention}" for reward, role in roles.items() if role),
            *map(self._warning, dict.fromkeys(filter(None, troubles))),
        ]
        options = [
            SelectOption(label=self._say(name)[:_LONGEST_LABEL], value=reward, default=reward == picked)
            for reward, name in offered.items()
        ]
        return self._words(phrase("Reward roles"), lines, fault), controls(
            Select(**self._picker("reward", phrase("Reward")), options=options),
            self._role_picker("role", phrase("Its role"), roles.get(picked), picked, disabled=picked not in offered),
            self._button("settings", phrase("Back")),
        )

    def _channels(self) -> list[_Channel]:
        """`rooms only` takes names as well as ids."""
        only, guild = set(self._set_up.only_rooms), self._guild
        every: list[_Channel] = [*guild.channels, *guild.threads]
        return [each for each in every if each.type in _WITH_CHAT and {str(each.id), each.name.casefold()} & only]

    def _about_channels(self, channels: list[_Channel]) -> list[str]:
        if not self._set_up.only_rooms:
            return [phrase("I play in every channel.")]
        if not 0 < len(channels) <= _MOST_PICKED:
            return [phrase("I play only in the channels that were named with /rooms only.")]
        shut = [each.mention for each in channels if not lets_post(each.permissions_for(self._guild.me), each)]
        names = " ".join(each.mention for each in channels)
        lines: list[str] = [phrase("I play in {channels}, threads included.", channels=names)]
        if shut:
            lines.append(self._warning(phrase("I may not post in {channels}.", channels=" ".join(shut))))
        return lines

    def _about_staff(self, role: discord.Role | None) -> list[str]:
        if role:
            return [
                phrase("Staff: {role}, and those who can manage the server.", role=role.mention),
                "-# "
                + self._say(
                    phrase(
                        "Discord shows /give and the like only to those with Manage Messages. Other staff can use "
                        "/staff, or be allowed them in Server Settings, under Integrations."
                    )
                ),
            ]
        if self._chosen.staff_role:
            return [phrase("Staff: those who can manage the server. The staff role has been deleted.")]
        return [phrase("Staff: those who can manage the server or its messages.")]

    def _words(self, title: str, lines: list[str], fault: str | None) -> str:
        heading = [f"**{self._say(title)}**", *([self._warning(fault)] if fault else [])]
        return "\n".join([*heading, *map(self._say, lines)])[:_LONGEST_PAGE]

    def _warning(self, text: str) -> str:
        return f"⚠️ {self._say(text)}"

    def _picker(self, control: str, hint: str, about: str = "") -> dict[str, Any]:
        return {"custom_id": f"{SETUP_CONTROL}{control}:{about}", "placeholder": self._say(hint)}

    def _role_picker(
        self, control: str, hint: str, role: discord.Role | None, about: str = "", *, disabled: bool
    ) -> RoleSelect[Any]:
        picked = [role] if role else []
        return RoleSelect(**self._picker(control, hint, about), min_values=0, default_values=picked, disabled=disabled)

    def _button(self, control: str, label: str, about: str = "") -> Button[Any]:
        return Button(label=self._say(label), custom_id=f"{SETUP_CONTROL}{control}:{about}")

    def _say(self, text: str) -> str:
        return self._hall.translate(text, self._set_up.room_language)
