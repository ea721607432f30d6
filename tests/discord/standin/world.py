"""The stand-in as a whole, and what people do in it."""

import base64
import re
from contextlib import asynccontextmanager

from aiohttp import web

from tests.discord.standin.gateway import GUILDS, MODERATION, Gateway
from tests.discord.standin.limits import (
    IN_A_SERVER,
    IN_ANOTHER_DM,
    IN_THE_BOTS_DM,
    INTEGER,
    SERVER_INSTALL,
    STRING,
    STRING_SELECT,
    SUBCOMMAND,
    USER,
    USER_INSTALL,
)
from tests.discord.standin.rest import MODAL_SUBMIT, Rest
from tests.discord.standin.things import (
    ADMINISTRATOR,
    MOMENT,
    VIEW,
    VIEW_AUDIT_LOG,
    Channel,
    Guild,
    Interaction,
    Message,
    Role,
    User,
    snowflake,
)

COMMAND, COMPONENT = 2, 3
KICK, BAN, MEMBER_UPDATE, MEMBER_ROLE_UPDATE = 20, 22, 24, 25


class World:
    def __init__(self):
        self.users, self.channels, self.interactions, self.guilds = {}, {}, {}, []
        self.bot = self.user("Wordhall", bot=True)
        self.token = base64.b64encode(self.bot.id.encode()).decode().rstrip("=") + ".stand-in.not-a-real-token"
        self.gateway, self.rest = Gateway(self), Rest(self)

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_get("/gateway/", self.gateway.serve)
        app.add_subapp("/api/v10", self.rest.application())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{address}/api/v10", f"ws://{address}/gateway/"
        try:
            yield self
        finally:
            await runner.cleanup()

    # Setting up, and what staff do

    def user(self, name, **details):
        user = User(name, **details)
        self.users[user.id], self.channels[user.private.id] = user, user.private
        return user

    def guild(self, name, shard=0):
        """Returns its first channel. The shard is its place among two."""
        guild = Guild(name)
        while (int(guild.id) >> 22) % 2 != shard:
            guild.id = snowflake()
        guild.roles[self.bot] = snowflake(), 0
        self.guilds.append(guild)
        self._guild_event("GUILD_CREATE", guild.wire(self.bot), guild)
        return self.channel(guild, "general")

    def channel(self, guild, name, parent=None, **details):
        channel = Channel(name, guild, parent, **details)
        self.channels[channel.id] = channel
        guild.channels.append(channel)
        self._channel_event("CREATE", channel)
        return channel

    def grant(self, guild, user, permissions):
        """Set the permissions of the user's own role."""
        change = "UPDATE" if user in guild.roles else "CREATE"
        guild.roles[user] = guild.roles.get(user, (snowflake(),))[0], permissions
        self._guild_event(f"GUILD_ROLE_{change}", {"guild_id": guild.id, "role": guild.role(user)}, guild)

    def role(self, guild, name, **details):
        guild.shared_roles.append(role := Role(name, **details))
        self._guild_event("GUILD_ROLE_CREATE", {"guild_id": guild.id, "role": role.wire()}, guild)
        return role

    def edit_role(self, guild, role, **changes):
        vars(role).update(changes)
        self._guild_event("GUILD_ROLE_UPDATE", {"guild_id": guild.id, "role": role.wire()}, guild)

    def delete_role(self, guild, role):
        guild.shared_roles.remove(role)
        self._guild_event("GUILD_ROLE_DELETE", {"guild_id": guild.id, "role_id": role.id}, guild)

    def group(self):
        """A group DM, which a bot cannot be in."""
        return Channel("friends", None)

    def deny(self, channel, permissions, *, to=None, announced=True):
        """Unannounced, the bot learns of a change from a refusal, as it does when the event is late."""
        channel.denied[to or self.bot] = permissions
        if announced:
            self._channel_event("UPDATE", channel)

    def ban(self, guild, user):
        guild.gone.add(user)
        self.gateway.dispatch("GUILD_BAN_ADD", {"guild_id": guild.id, "user": user.wire()}, guild, MODERATION)
        self._audit(guild, BAN, user)

    def kick(self, guild, user):
        guild.gone.add(user)
        for role in guild.shared_roles:
            role.holders.discard(user)
        self._audit(guild, KICK, user)

    def time_out(self, guild, user):
        guild.timed_out.add(user)
        self._audit(guild, MEMBER_UPDATE, user)

    def mute(self, guild, user):
        guild.muted.add(user)
        self._audit(guild, MEMBER_ROLE_UPDATE, user)

    def _audit(self, guild, action, user):
        """The events about members themselves need the members intent, which the portal has off."""
        if guild.roles[self.bot][1] & VIEW_AUDIT_LOG:
            entry = {
                "id": snowflake(),
                "guild_id": guild.id,
                "action_type": action,
                "target_id": user.id,
                "user_id": "1",
            }
            self.gateway.dispatch("GUILD_AUDIT_LOG_ENTRY_CREATE", entry, guild, MODERATION)

    def archive(self, thread, *, archived=True, locked=False):
        thread.archived, thread.locked = archived, locked
        self._channel_event("UPDATE", thread)

    def delete_channel(self, channel, *, announced=True):
        channel.deleted = True
        if announced:
            self._channel_event("DELETE", channel)

    def kick_bot(self, guild, *, announced=True):
        if announced:
            self._guild_event("GUILD_DELETE", {"id": guild.id}, guild)
        guild.has_bot = False

    def _channel_event(self, change, channel):
        self._guild_event(f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}", channel.wire(), channel.guild)

    def _guild_event(self, name, data, guild):
        if guild.has_bot:
            self.gateway.dispatch(name, data, guild, GUILDS)

    # Messages

    def say(self, user, channel, content, reply_to=None, ping=True, **extras):
        assert channel.permissions(user) & VIEW, f"{user.name} cannot see the channel"
        mentions = [self.users[each] for each in re.findall(r"<@!?(\d+)>", content) if each in self.users]
        if reply_to:
            mentions += [reply_to.author] * ping
            reference = {"message_id": reply_to.id, "channel_id": channel.id}
            answered = reply_to.wire() if reply_to in channel.messages else None
            extras |= {"type": 19, "message_reference": reference, "referenced_message": answered}
        return self.publish(Message(channel, user, {"content": content, **extras}, mentions))

    def edit(self, message, content):
        message.body |= {"content": content, "edited_timestamp": MOMENT}
        self.announce("MESSAGE_UPDATE", message)

    def delete(self, message):
        message.channel.messages.remove(message)
        self.announce("MESSAGE_DELETE", message)

    def publish(self, message):
        if message.channel.archived:
            self.archive(message.channel, archived=False)
        message.channel.messages.append(message)
        self.announce("MESSAGE_CREATE", message)
        return message

    def announce(self, name, message):
        channel = message.channel
        present = channel.guild.has_bot if channel.guild else channel.recipient
        if present and channel.permissions(self.bot) & VIEW and not message.only_for:
            self.gateway.dispatch_message(name, message)

    # Interactions

    def offered(self, user, channel):
        """The commands that Discord's app lists. The portal has user install on, and everybody has used it."""
        held = channel.permissions(user)

        def is_offered(command):
            needs = int(command.get("default_member_permissions") or 0)
            barred = channel.guild and command.get("default_member_permissions") and (not needs or needs & ~held)
            installs = command.get("integration_types", (SERVER_INSTALL, USER_INSTALL))
            return (
                _context(channel) in command.get("contexts", (IN_A_SERVER, IN_THE_BOTS_DM, IN_ANOTHER_DM))
                and (USER_INSTALL in installs or _has_bot(channel))
                and (not barred or held & ADMINISTRATOR)
            )

        return {name for name, command in self.rest.commands.items() if is_offered(command)}

    def slash(self, user, channel, name, **given):
        """As in Discord's own app, only what the bot registered can be sent."""
        first, *rest = name.split()
        assert first in self.offered(user, channel), f"{user.name} is not offered /{first}"
        declared = self.rest.commands[first]
        for sub in rest:
            (declared,) = (option for option in declared["options"] if option["name"] == sub)
        schema = {option["name"]: option for option in declared.get("options", [])}
        assert not any(option["type"] == SUBCOMMAND for option in schema.values()), f"/{name} needs a subcommand"
        assert all(key in given for key, option in schema.items() if option.get("required")), "an option is missing"
        options, people = [], [value for value in given.values() if isinstance(value, User)]
        for key, value in given.items():
            assert schema[key]["type"] == {User: USER, int: INTEGER, str: STRING}[type(value)]
            assert value in [choice["value"] for choice in schema[key].get("choices", [{"value": value}])]
            options.append({"name": key, "type": schema[key]["type"], "value": getattr(value, "id", value)})
        for sub in rest:
            options = [{"name": sub, "type": SUBCOMMAND, "options": options}]
        data = {"id": snowflake(), "name": first, "type": 1} | ({"options": options} if options else {})
        if people:
            data["resolved"] = {"users": {person.id: person.wire() for person in people}}
        return self.interact(COMMAND, user, channel, data)

    def press(self, user, message, label):
        assert message.only_for in (None, user)
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return self.interact(COMPONENT, user, message.channel, data, message)

    def pick(self, user, message, placeholder, *picked):
        """Channels or roles, or the labels of options."""
        picker = message.pickers[placeholder]
        assert message.only_for in (None, user)
        assert not picker.get("disabled")
        assert picker.get("min_values", 1) <= len(picked) <= picker.get("max_values", 1)
        if picker["type"] == STRING_SELECT:
            values = [option["value"] for option in picker["options"] if option["label"] in picked]
        else:
            values = [each.id for each in picked]
        assert len(values) == len(picked)
        data = {"custom_id": picker["custom_id"], "component_type": picker["type"], "values": values}
        return self.interact(COMPONENT, user, message.channel, data, message)

    def fill_in(self, opened, value):
        (holder,) = opened.modal["components"]
        (field,) = holder.get("components") or [holder["component"]]
        assert len(value) <= field.get("max_length", 4000)
        typed = {"type": 4, "custom_id": field["custom_id"], "value": value}
        held = {"components": [typed]} if "components" in holder else {"component": typed}
        data = {"custom_id": opened.modal["custom_id"], "components": [{"type": holder["type"], **held}]}
        return self.interact(MODAL_SUBMIT, opened.user, opened.channel, data)

    def interact(self, kind, user, channel, data, source=None):
        event, guild = Interaction(kind, user, channel, source=source), channel.guild
        extras = {"message": source.wire()} if source else {}
        installed = {"0": guild.id if guild else "0"} if _has_bot(channel) else {"1": user.id}
        token = f"token{event.id}"
        self.interactions[token] = event
        if guild:
            member = guild.member(user) | {"permissions": str(channel.permissions(user))}
            extras |= {"guild_id": guild.id, "member": member}
        else:
            extras |= {"user": user.wire()}
        payload = {
            "id": event.id,
            "application_id": self.bot.id,
            "type": kind,
            "token": token,
            "version": 1,
            "data": data,
            "channel_id": channel.id,
            "channel": channel.wire(),
            "app_permissions": str(channel.permissions(self.bot)),
            "locale": "en-GB",
            "entitlements": [],
            "authorizing_integration_owners": installed,
            "context": _context(channel),
            "attachment_size_limit": 10 << 20,
        }
        self.gateway.dispatch("INTERACTION_CREATE", payload | extras, guild)
        return event


def _context(channel):
    return IN_A_SERVER if channel.guild else IN_THE_BOTS_DM if channel.recipient else IN_ANOTHER_DM


def _has_bot(channel):
    return channel.guild.has_bot if channel.guild else channel.recipient is not None
