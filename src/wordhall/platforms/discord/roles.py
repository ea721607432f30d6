"""Which roles may be rewards, and who may choose them. Each check gives the reason against, if there is one."""

import discord

from wordhall.api import phrase
from wordhall.platforms.discord.choices import Chosen

_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    mention_everyone=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def unfit_as_reward(role: discord.Role, chosen: Chosen) -> str | None:
    if role.is_default() or role.managed:
        return phrase("Discord decides who has {role}, so I can't give it.", role=mention(role))
    if role.id == chosen.staff_role or _has_powers(role):
        return phrase("{role} has moderator powers, so I won't give it as a reward.", role=mention(role))
    return None


def beyond_the_bot(role: discord.Role) -> str | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return phrase("I need the Manage Roles permission to give or take back {role}.", role=mention(role))
    if role >= me.top_role:
        return phrase(
            "I can't give or take back {role}. In Server Settings, under Roles, drag my role above it.",
            role=mention(role),
        )
    return None


def beyond_the_member(role: discord.Role, member: discord.Member) -> str | None:
    """The bot does for nobody what Discord would not let them do themselves."""
    if member.id == role.guild.owner_id or (member.guild_permissions.manage_roles and role < member.top_role):
        return None
    return phrase("For that you need Manage Roles, and a role of your own above {role}.", role=mention(role))


def mention(role: discord.Role) -> str:
    return "@everyone" if role.is_default() else role.mention


def _has_powers(role: discord.Role) -> bool:
    """In the whole server or in any one channel. What every member may do is no power."""
    guild = role.guild
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    return any(granted & _POWERS for granted in (role.permissions & ~guild.default_role.permissions, *in_channels))
