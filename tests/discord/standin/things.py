"""Users, guilds, channels, messages and interactions, and how each looks on the wire."""

import time
from dataclasses import dataclass, field
from itertools import count

ADD_REACTIONS, MANAGE_GUILD, VIEW, SEND, MANAGE_MESSAGES = (1 << bit for bit in (6, 5, 10, 11, 13))
EMBED_LINKS, ATTACH_FILES, READ_HISTORY, SEND_IN_THREADS = (1 << bit for bit in (14, 15, 16, 38))
VIEW_AUDIT_LOG, MANAGE_THREADS = 1 << 7, 1 << 34
KICK_MEMBERS, ADMINISTRATOR, MANAGE_ROLES = 1 << 1, 1 << 3, 1 << 28
OWN_ROLES_AT = 5
"""The position of each user's own role, and the bot's."""
ORDINARY = ADD_REACTIONS | VIEW | SEND | EMBED_LINKS | ATTACH_FILES | READ_HISTORY | SEND_IN_THREADS
MOMENT = "2027-01-01T00:00:00+00:00"

_serial = count(1 << 38)


def snowflake():
    return str(next(_serial) << 22)


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    id: str = field(default_factory=snowflake)
    refuses_private: int = 0
    """The error code that a private message to them gets."""

    def __post_init__(self):
        self.mention = f"<@{self.id}>"
        self.private = Channel("", None, recipient=self)

    def wire(self):
        names = {"username": f"user{self.id}", "global_name": self.name, "discriminator": "0"}
        return {"id": self.id, "avatar": None, "bot": self.bot, **names}


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    position: int = 2
    managed: bool = False
    holders: set = field(default_factory=set)
    id: str = field(default_factory=snowflake)

    def wire(self):
        rank = {"permissions": str(self.permissions), "position": self.position}
        return {"id": self.id, "name": self.name, "managed": self.managed, **rank}


@dataclass(eq=False)
class Guild:
    name: str
    id: str = field(default_factory=snowflake)
    channels: list = field(default_factory=list)
    roles: dict = field(default_factory=dict)
    """Each user's own role, as its id and its permissions."""
    shared_roles: list = field(default_factory=list)
    uploads_limited: bool = False
    has_bot: bool = True
    gone: set = field(default_factory=set)
    """Every other user is a member."""
    timed_out: set = field(default_factory=set)
    muted: set = field(default_factory=set)
    """The holders of a role that has no permissions of its own, for channels to deny things to."""
    muted_role: str = field(default_factory=snowflake)

    def member(self, user):
        roles = [self.roles[user][0]] if user in self.roles else []
        roles += [self.muted_role] * (user in self.muted)
        roles += [role.id for role in self.shared_roles if user in role.holders]
        state = {"deaf": False, "mute": False, "flags": 0}
        state["communication_disabled_until"] = "2999-01-01T00:00:00+00:00" if user in self.timed_out else None
        return {"user": user.wire(), "roles": roles, "joined_at": MOMENT, **state}

    def role(self, user):
        role, permissions = self.roles[user]
        tags = {"tags": {"bot_id": user.id}, "managed": True} if user.bot else {}
        return {"id": role, "name": user.name, "permissions": str(permissions), "position": OWN_ROLES_AT, **tags}

    def wire(self, bot):
        everyone = {"id": self.id, "name": "@everyone", "permissions": str(ORDINARY), "position": 0}
        muted = {"id": self.muted_role, "name": "muted", "permissions": "0", "position": 1}
        live = [channel for channel in self.channels if not (channel.deleted or channel.archived)]
        return {
            "id": self.id,
            "name": self.name,
            "owner_id": "1",
            "unavailable": False,
            "member_count": 10,
            "roles": [everyone, muted, *map(self.role, self.roles), *(role.wire() for role in self.shared_roles)],
            "members": [self.member(bot)],
            "channels": [channel.wire() for channel in live if not channel.parent],
            "threads": [channel.wire() for channel in live if channel.parent],
        }


@dataclass(eq=False)
class Channel:
    name: str
    guild: Guild | None
    parent: "Channel | None" = None
    recipient: User | None = None
    id: str = field(default_factory=snowflake)
    denied: dict = field(default_factory=dict)
    messages: list = field(default_factory=list)
    deleted: bool = False
    archived: bool = False
    locked: bool = False
    denied_to_muted: int = 0
    allowed_to_roles: dict = field(default_factory=dict)
    invited: set | None = None
    """The members of a private thread."""

    def permissions(self, user):
        if self.guild is None:
            return ORDINARY
        granted = ORDINARY | self.guild.roles.get(user, ("", 0))[1]
        for role in self.guild.shared_roles:
            granted |= role.permissions * (user in role.holders)
        uninvited = self.invited is not None and user not in self.invited and not granted & MANAGE_THREADS
        if user in self.guild.gone or uninvited:
            return 0
        if user in self.guild.timed_out:
            granted &= VIEW | READ_HISTORY
        if user in self.guild.muted:
            granted &= ~(self.parent or self).denied_to_muted
        return granted & ~(self.parent or self).denied.get(user, 0)

    def wire(self):
        if self.guild is None:
            if self.recipient is None:
                return {"id": self.id, "type": 3, "name": self.name, "recipients": []}
            return {"id": self.id, "type": 1, "recipients": [self.recipient.wire()]}
        common = {"id": self.id, "guild_id": self.guild.id, "name": self.name}
        if self.parent:
            state = {"archived": self.archived, "locked": self.locked}
            metadata = {"auto_archive_duration": 60, "archive_timestamp": MOMENT, **state}
            thread = {"parent_id": self.parent.id, "owner_id": "1", "message_count": 0, "member_count": 1}
            return {**common, **thread, "type": 11 if self.invited is None else 12, "thread_metadata": metadata}
        overwrites = [{"id": user.id, "type": 1, "allow": "0", "deny": str(bits)} for user, bits in self.denied.items()]
        overwrites.append({"id": self.guild.muted_role, "type": 0, "allow": "0", "deny": str(self.denied_to_muted)})
        for role, bits in self.allowed_to_roles.items():
            overwrites.append({"id": role.id, "type": 0, "allow": str(bits), "deny": "0"})
        return {**common, "type": 0, "position": 0, "permission_overwrites": overwrites}


@dataclass(eq=False)
class Message:
    channel: Channel
    author: User
    body: dict
    mentions: list = field(default_factory=list)
    only_for: User | None = None
    """The one reader of an ephemeral message."""
    thinking: bool = False
    files: list = field(default_factory=list)
    reactions: list = field(default_factory=list)
    id: str = field(default_factory=snowflake)

    @property
    def text(self):
        """All that can be read in it, alt text included."""
        embeds = self.body.get("embeds") or []
        parts = [self.body.get("content"), *(embed.get(key) for embed in embeds for key in ("title", "description"))]
        return "\n".join(filter(None, [*parts, *(file.get("description") for file in self.attachments)]))

    @property
    def attachments(self):
        return self.body.get("attachments") or []

    @property
    def controls(self):
        return [control for row in self.body.get("components") or [] for control in row["components"]]

    @property
    def buttons(self):
        return {control["label"]: control["custom_id"] for control in self.controls if "label" in control}

    @property
    def pickers(self):
        return {control["placeholder"]: control for control in self.controls if "placeholder" in control}

    def wire(self):
        guild = self.channel.guild
        place = {"guild_id": guild.id, "member": guild.member(self.author)} if guild else {}
        extras = ("type", "webhook_id", "message_reference", "referenced_message", "edited_timestamp")
        return {
            "id": self.id,
            "channel_id": self.channel.id,
            "author": self.author.wire(),
            "content": self.body.get("content") or "",
            "embeds": self.body.get("embeds") or [],
            "components": self.body.get("components") or [],
            "attachments": [file | {"size": 1, "url": "", "proxy_url": ""} for file in self.attachments],
            "mentions": [user.wire() | ({"member": guild.member(user)} if guild else {}) for user in self.mentions],
            "mention_roles": [],
            "mention_everyone": False,
            "timestamp": MOMENT,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "type": 0,
            "flags": 64 if self.only_for else 0,
            **place,
            **{key: self.body[key] for key in extras if key in self.body},
        }


@dataclass(eq=False)
class Interaction:
    kind: int
    user: User
    channel: Channel
    id: str = field(default_factory=snowflake)
    began: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    original: Message | None = None
    source: Message | None = None
    """The message whose control was used."""
    modal: dict | None = None
    messages: list = field(default_factory=list)

    @property
    def age(self):
        return time.monotonic() - self.began

    @property
    def answers(self):
        return [message for message in self.messages if message in self.channel.messages]

    @property
    def text(self):
        return "\n".join(message.text for message in self.answers)
