"""From Discord's messages and interactions to the `Message` that the engine reads."""

import re
from dataclasses import replace
from typing import Any

import discord

from wordhall.api import Hall, Message, Room, User, phrase
from wordhall.delivery.buttons import read_button_id
from wordhall.platforms.discord.choices import Choices
from wordhall.platforms.discord.slash import GUESS, STAFF, SlashCommands
from wordhall.platforms.text import without_name


def room_of(hall: Hall, guild_id: int, channel_id: int, channel: object, guild: object) -> Room:
    """A thread is a room of its own. Either name may be missing from the cache."""
    name = getattr(channel, "name", None) or hall.translate(phrase("channel"))
    server_name = getattr(guild, "name", None) or hall.translate(phrase("this server"))
    parent = str(channel.parent_id) if isinstance(channel, discord.Thread) else ""
    return Room(hall.connection, str(guild_id), str(channel_id), f"#{name}", server_name, parent=parent)


def user_of(user: discord.User | discord.Member) -> User:
    return User(str(user.id), user.display_name)


class Hearing:
    def __init__(self, hall: Hall, choices: Choices, slash: SlashCommands) -> None:
        self._hall = hall
        self._choices = choices
        self._slash = slash

    def message(self, said: discord.Message, me: int) -> Message | None:
        """None for bots, webhooks, Discord's own notices, and text that Discord withheld."""
        if said.author.bot or said.webhook_id or said.is_system() or not said.content:
            return None
        guild = said.guild
        my_role = f"|<@&{guild.self_role.id}>" if guild and guild.self_role else ""
        text, mentions = re.subn(f"(?:<@!?{me}>{my_role})[:,]?", " ", said.content)
        if guild and guild.me and not mentions:
            text, mentions = without_name(text, guild.me.display_name)
        answered = said.reference.resolved if said.reference else None
        member = said.author if isinstance(said.author, discord.Member) else None
        return Message(
            user_of(said.author),
            text,
            room_of(self._hall, guild.id, said.channel.id, said.channel, guild) if guild else None,
            id=str(said.id),
            addressed=bool(mentions) or (isinstance(answered, discord.Message) and answered.author.id == me),
            staff_in=self._choices.staff_in(said.author, _permissions(member, said.channel)),
            aside=guild is not None and not mentions and _is_for_another(said, me),
            people={
                f"<@{bang}{user.id}>": user_of(user) for user in said.mentions if not user.bot for bang in ("", "!")
            },
        )

    def interaction(self, event: discord.Interaction) -> Message | None:
        """None for a control that this release does not know."""
        data: dict[str, Any] = dict(event.data or {})
        room = None
        if event.guild_id and event.channel_id:
            room = room_of(self._hall, event.guild_id, event.channel_id, event.channel, event.guild)
        staff_in = self._choices.staff_in(event.user, event.permissions)
        blank = Message(user_of(event.user), "", room, id=cause_of(event), addressed=True, staff_in=staff_in)
        if event.type is not discord.InteractionType.application_command:
            button = read_button_id(data.get("custom_id", ""))
            if button is None:
                return None
            if button.game:
                return replace(blank, text=_typed_in(data), game=button.game, confidential=button.private)
            return replace(blank, text=button.command, command=True, confidential=button.private)
        if found := self._slash.read(data):
            line, private = found
            # Everybody can see `/staff`, so a player's curiosity should not fill the channel with refusals.
            private |= data["name"] == STAFF and room is not None and room.server not in staff_in
            return replace(blank, text=line, command=True, confidential=private, people=_people_in(data))
        if data["name"] == GUESS:
            return replace(blank, text=data["options"][0]["value"], confidential=True)
        return None


def is_within_reach(event: discord.Interaction) -> bool:
    """Whether it is from a server that the bot is in, or from the bot's own DM, which alone is private."""
    if event.guild_id is None:
        return event.context.dm_channel
    return event.is_guild_integration() or not event.is_user_integration()


def cause_of(event: discord.Interaction) -> str:
    """Not a number, unlike a message's id: an interaction cannot be deleted or reacted to."""
    return f"i{event.id}"


def _is_for_another(said: discord.Message, me: int) -> bool:
    """A reply to a message that is gone is taken for talk, which costs nobody a guess."""
    answered = said.reference.resolved if said.reference else None
    if said.type is discord.MessageType.reply and not isinstance(answered, discord.Message):
        return True
    people = [*said.mentions, answered.author] if isinstance(answered, discord.Message) else said.mentions
    return any(person.id not in (me, said.author.id) for person in people)


def _permissions(member: discord.Member | None, channel: object) -> discord.Permissions:
    if member is None:
        return discord.Permissions.none()
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    here = (
        parent.permissions_for(member) if isinstance(parent, discord.abc.GuildChannel) else discord.Permissions.none()
    )
    return member.guild_permissions | here


def _people_in(data: dict[str, Any]) -> dict[str, User]:
    resolved = data.get("resolved", {})
    people = {}
    for key, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(key, {}).get("nick") or user.get("global_name") or user["username"]
        if not user.get("bot"):
            people[f"<@{key}>"] = User(key, name)
    return people


def _typed_in(data: dict[str, Any]) -> str:
    """The text of a modal's one field, which stands in a row or under a label."""
    fields = (
        field for holder in data.get("components", []) for field in holder.get("components") or [holder["component"]]
    )
    return " ".join(field.get("value") or "" for field in fields)
