"""`/setup`: what each of its controls does. They are drawn in `setup_pages`."""

from typing import Any

import discord

from wordhall.api import Action, Hall, phrase, plain
from wordhall.api._console import console_of
from wordhall.platforms.discord.choices import Choices, manages_server
from wordhall.platforms.discord.hearing import room_of, user_of
from wordhall.platforms.discord.render import escape
from wordhall.platforms.discord.rewards import Rewards
from wordhall.platforms.discord.roles import beyond_the_bot, beyond_the_member, mention, unfit_as_reward
from wordhall.platforms.discord.setup_pages import Pages, rewards_on_offer

_GONE = phrase("That no longer works. Try /help.")


class Setup:
    """One use of the command or of a control. A control's id says all that it does, so it outlasts a restart."""

    def __init__(
        self, hall: Hall, choices: Choices, rewards: Rewards, event: discord.Interaction, member: discord.Member
    ) -> None:
        self._hall = hall
        self._console = console_of(hall)
        self._choices = choices
        self._rewards = rewards
        self._event = event
        self._member = member
        self._guild = member.guild
        self._room = room_of(hall, member.guild.id, event.channel_id or 0, event.channel, member.guild)
        self._staff_in = choices.staff_in(member, event.permissions)

    async def answer(self) -> None:
        event = self._event
        data: dict[str, Any] = dict(event.data or {})
        await event.response.defer(ephemeral=True)
        # It is asked at each control, since the page may have been open since before they lost their role.
        if self._room.server not in self._staff_in:
            language = (await self._hall.offer(self._room)).language
            refusal = self._hall.translate(phrase("That command is for staff."), language)
            await event.edit_original_response(content=refusal, view=None)
            return
        _, control, about = data.get("custom_id", "setup:settings:").split(":", 2)
        values = data.get("values", [])
        fault = await self._use(control, about, values)
        pages = Pages(self._hall, self._guild, await self._console.set_up(self._room), self._choices[self._guild.id])
        if control in ("rewards", "reward", "role"):
            content, controls = pages.rewards(values[0] if control == "reward" else about, fault)
        else:
            content, controls = pages.settings(fault, may_name_staff=manages_server(event.permissions))
        await event.edit_original_response(content=content, view=controls)

    async def _use(self, control: str, about: str, values: list[str]) -> str | None:
        """Returns why nothing was changed, if that needs saying."""
        match control:
            case "channels" if values:
                return await self._run("rooms only", rooms=" ".join(f"<#{channel}>" for channel in values))
            case "channels":
                return await self._run("rooms all")
            case "language":
                return await self._run("set language", code=values[0])
            case "economy":
                return await self._run("economy on" if about == "on" else "economy off")
            case "pictures":
                await self._change(f"pictures {about}", pictures=about == "on")
            case "staff" | "role":
                role = self._guild.get_role(int(values[0])) if values else None
                if values and role is None:
                    return _GONE
                return await (self._name_staff(role) if control == "staff" else self._name_reward(about, role))
        return None

    async def _name_staff(self, role: discord.Role | None) -> str | None:
        if not manages_server(self._event.permissions):
            return phrase("Only those who can manage the server may choose its staff role.")
        if role and (role.is_default() or role.id in self._choices[self._guild.id].rewards.values()):
            return phrase("Any player can have {role}, so it can't be the staff role.", role=mention(role))
        await self._change(f"staff role {_in_the_log(role)}", staff_role=role and role.id)
        return None

    async def _name_reward(self, reward: str, role: discord.Role | None) -> str | None:
        chosen = self._choices[self._guild.id]
        if reward not in rewards_on_offer(self._hall):
            return _GONE
        if role and (why := unfit_as_reward(role, chosen) or beyond_the_member(role, self._member)):
            return why
        if role and (why := beyond_the_bot(role)):
            return why
        # Its holders are about to lose the old one.
        old = self._guild.get_role(chosen.rewards.get(reward, 0))
        if old and (why := beyond_the_member(old, self._member)):
            return why
        rewards = {each: its_role for each, its_role in chosen.rewards.items() if each != reward}
        rewards |= {reward: role.id} if role else {}
        await self._change(f"reward {reward} {_in_the_log(role)}", rewards=rewards, notices_to=int(self._room.id))
        self._rewards.nudge(self._guild.id)
        return None

    async def _run(self, command: str, **arguments: str) -> str | None:
        answer = await self._console.run(self._action(command), arguments)
        return None if answer.accepted else escape(plain(answer.view))

    async def _change(self, what: str, **changes: Any) -> None:
        await self._choices.change(self._guild.id, **changes)
        await self._console.note(self._action(), f"setup {what}")

    def _action(self, command: str = "") -> Action:
        return Action(user_of(self._member), self._room, command=command, staff_in=self._staff_in)


def _in_the_log(role: discord.Role | None) -> str:
    return f"@{role.name}" if role else "none"
