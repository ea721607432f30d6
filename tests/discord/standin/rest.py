"""The REST API: the routes that a bot needs, with their permissions, rate limits and errors."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.discord.standin import things
from tests.discord.standin.limits import EPHEMERAL, Refused, check_commands, check_message, check_modal, pinged_by
from tests.discord.standin.things import Message

FIRST_ANSWER_SECONDS, TOKEN_SECONDS = 3, 15 * 60
ANSWER, DEFER, DEFER_UPDATE, MODAL = 4, 5, 6, 9
MODAL_SUBMIT = 5
_MISTAKES = (0, 30032, 40060, 50005, 50006, 50035)
"""Error codes that a correct bot never sees."""


@dataclass
class Call:
    method: str
    path: str
    status: int = 0
    code: int | None = None


def reply(data, status=200, headers=()):
    """The content type has no charset."""
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **dict(headers)}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Rest:
    def __init__(self, world):
        self.world = world
        self.calls = []
        self.mistakes = []
        self.pinged = set()
        self.commands = {}
        self.limits = {}
        """For a channel's id, or a guild's, here and below: so many requests in so many seconds."""
        self.outages = defaultdict(list)
        """For a channel's id: the status of each next request, and whether it takes effect all the same."""
        self.stalls = {}
        """For a channel's id: an event that its requests wait for."""
        self._windows = {}
        self._nonces = {}

    def application(self):
        app = web.Application(middlewares=[self._guard])
        message, webhook = "/channels/{channel}/messages/{message}", "/webhooks/{app}/{token}"
        app.add_routes(
            [
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.get("/gateway/bot", self._gateway),
                web.put("/applications/{app}/commands", self._register),
                web.get("/guilds/{guild}", self._get_guild),
                web.get("/guilds/{guild}/members/{user}", self._get_member),
                web.put("/guilds/{guild}/members/{user}/roles/{role}", self._change_role),
                web.delete("/guilds/{guild}/members/{user}/roles/{role}", self._change_role),
                web.get("/channels/{channel}", self._get_channel),
                web.get("/channels/{channel}/thread-members/{user}", self._get_thread_member),
                web.post("/users/@me/channels", self._open_private),
                web.post("/channels/{channel}/messages", self._send),
                web.patch(message, self._edit),
                web.delete(message, self._delete),
                web.put(message + "/reactions/{emoji}/@me", self._react),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.patch(webhook + "/messages/@original", self._edit_original),
                web.delete(webhook + "/messages/@original", self._delete_original),
            ]
        )
        return app

    @web.middleware
    async def _guard(self, request, handler):
        call = Call(request.method, request.path)
        channel = request.match_info.get("channel") or request.match_info.get("guild")
        self.calls.append(call)
        headers = {}
        try:
            if request.match_info.http_exception:
                raise Refused(404, 0, "404: Not Found")
            if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {self.world.token}":
                raise Refused(401, 0, "401: Unauthorized")
            if channel in self.stalls:
                await self.stalls[channel].wait()
            headers, wait = self._count(request.method, channel)
            status, takes_effect = self.outages[channel].pop(0) if self.outages[channel] and not wait else (0, True)
            if wait or status == 429:
                limited = {"message": "You are being rate limited.", "retry_after": wait or 0.05, "global": False}
                response = reply(limited, 429, headers)
            else:
                data = await handler(request) if takes_effect else None
                if status:
                    response = web.Response(status=status, text="upstream connect error")
                else:
                    response = web.Response(status=204, headers=headers) if data is None else reply(data, 200, headers)
        except Refused as refusal:
            call.code = refusal.code
            if refusal.code in _MISTAKES and refusal.status != 401:
                self.mistakes.append(f"{request.method} {request.path}: {refusal}")
            response = reply({"code": refusal.code, "message": str(refusal)}, refusal.status, headers)
        except Exception as error:
            self.mistakes.append(f"{request.method} {request.path}: {error!r}")
            raise
        call.status = response.status
        return response

    def _count(self, method, channel):
        """A request's rate-limit headers, and the seconds to wait if it is one too many."""
        most, seconds = self.limits.get(channel, (1000, 1))
        now = time.monotonic()
        used, reset = self._windows.get((method, channel, most), (0, 0))
        used, reset = (used + 1, reset) if now < reset else (1, now + seconds)
        self._windows[method, channel, most] = used, reset
        values = {
            "Limit": most,
            "Remaining": max(most - used, 0),
            "Reset": time.time() + reset - now,
            "Reset-After": round(reset - now + 0.001, 3),
            "Bucket": method,
        }
        return {f"X-RateLimit-{name}": str(value) for name, value in values.items()}, (reset - now) * (used > most)

    # Logging in

    async def _me(self, request):
        return self.world.bot.wire()

    async def _application(self, request):
        bot = self.world.bot
        about = {"name": bot.name, "description": "", "icon": None, "verify_key": "", "owner": bot.wire()}
        return {"id": bot.id, "bot_public": True, "bot_require_code_grant": False, "flags": 0, **about}

    async def _gateway(self, request):
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.world.gateway_url, "shards": self.world.gateway.least_shards, "session_start_limit": starts}

    async def _register(self, request):
        commands = await request.json()
        check_commands(commands)
        self.commands = {command["name"]: command for command in commands}
        common = {"application_id": self.world.bot.id, "version": "1", "type": 1}
        return [command | common | {"id": things.snowflake()} for command in commands]

    # Looking things up

    def _guild(self, request):
        guild = next((each for each in self.world.guilds if each.id == request.match_info["guild"]), None)
        if guild is None or not guild.has_bot:
            raise Refused(404, 10004, "Unknown Guild")
        return guild

    async def _get_guild(self, request):
        """Only the gateway lists a guild's members and channels."""
        whole = self._guild(request).wire(self.world.bot)
        return {key: whole[key] for key in ("id", "name", "owner_id", "roles")}

    async def _get_member(self, request):
        guild, user = self._guild(request), self.world.users[request.match_info["user"]]
        if user in guild.gone:
            raise Refused(404, 10007, "Unknown Member")
        return guild.member(user)

    async def _get_channel(self, request):
        return self._channel(request).wire()

    async def _get_thread_member(self, request):
        thread, user = self._channel(request), self.world.users[request.match_info["user"]]
        if user not in (thread.invited or ()):
            raise Refused(404, 10007, "Unknown Member")
        return {"id": thread.id, "user_id": user.id, "join_timestamp": things.MOMENT, "flags": 0}

    async def _change_role(self, request):
        guild, user = self._guild(request), self.world.users[request.match_info["user"]]
        role = next((each for each in guild.shared_roles if each.id == request.match_info["role"]), None)
        if role is None:
            raise Refused(404, 10011, "Unknown Role")
        may = guild.roles[self.world.bot][1] & (things.MANAGE_ROLES | things.ADMINISTRATOR)
        if not may or role.managed or role.position >= things.OWN_ROLES_AT:
            raise Refused(403, 50013, "Missing Permissions")
        if user in guild.gone:
            raise Refused(404, 10007, "Unknown Member")
        (role.holders.add if request.method == "PUT" else role.holders.discard)(user)

    # Messages

    async def _open_private(self, request):
        user = self.world.users.get(str((await request.json())["recipient_id"]))
        if user is None:
            raise Refused(404, 10013, "Unknown User")
        if user.refuses_private == 40003:
            raise Refused(400, 40003, "You are opening direct messages too fast")
        return user.private.wire()

    def _channel(self, request, needs=0):
        channel = self.world.channels.get(request.match_info["channel"])
        if channel is None or channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        if (channel.guild and not channel.guild.has_bot) or not channel.permissions(self.world.bot) & things.VIEW:
            raise Refused(403, 50001, "Missing Access")
        self._demand(channel, needs)
        return channel

    def _demand(self, channel, needs):
        if needs & ~channel.permissions(self.world.bot):
            raise Refused(403, 50013, "Missing Permissions")

    def _message(self, request, needs=0):
        channel = self._channel(request, needs)
        message = next((each for each in channel.messages if each.id == request.match_info["message"]), None)
        if message is None or message.only_for:
            raise Refused(404, 10008, "Unknown Message")
        if channel.archived and request.method != "DELETE":
            raise Refused(400, 50083, "Thread is archived")
        return message

    async def _body(self, request):
        if request.content_type != "multipart/form-data":
            return await request.json(), []
        form = await request.post()
        files = [part.file.read() for name, part in form.items() if name.startswith("files[")]
        for part in form.values():
            if isinstance(part, web.FileField):
                part.file.close()
        return json.loads(form["payload_json"]), files

    def _write(self, message, body, files, *, interaction=False):
        check_message(message.body | body)
        if files and message.channel.guild and message.channel.guild.uploads_limited:
            raise Refused(403, 400001, "Access to file uploads has been limited for this guild")
        # An edit is judged by its own allowed_mentions, not by those of the first send.
        self.pinged |= pinged_by({"content": message.body.get("content")} | body, interaction=interaction)
        message.body |= body
        # An edit that says nothing of attachments keeps them.
        message.files, message.thinking = files if "attachments" in body else message.files, False
        return message

    async def _send(self, request):
        channel = self._channel(request)
        body, files = await self._body(request)
        self._demand(channel, things.SEND_IN_THREADS if channel.parent else things.SEND)
        self._demand(channel, things.ATTACH_FILES * bool(files) | things.EMBED_LINKS * bool(body.get("embeds")))
        if channel.recipient and channel.recipient.refuses_private not in (0, 40003):
            raise Refused(403, channel.recipient.refuses_private, "Cannot send messages to this user")
        if channel.locked:
            raise Refused(403, 160005, "Thread is locked")
        if body.get("enforce_nonce") and body.get("nonce") in self._nonces:
            return self._nonces[body["nonce"]].wire()
        message = self._write(Message(channel, self.world.bot, {}), body, files)
        if "nonce" in body:
            self._nonces[body["nonce"]] = message
        return self.world.publish(message).wire()

    async def _edit(self, request):
        message = self._message(request)
        if message.author is not self.world.bot:
            raise Refused(403, 50005, "Cannot edit a message authored by another user")
        body, files = await self._body(request)
        self._demand(message.channel, things.ATTACH_FILES * bool(files))
        self.world.announce("MESSAGE_UPDATE", self._write(message, body, files))
        return message.wire()

    async def _delete(self, request):
        message = self._message(request)
        if message.author is not self.world.bot:
            if message.channel.guild is None:
                raise Refused(403, 50003, "Cannot execute action on a DM channel")
            self._demand(message.channel, things.MANAGE_MESSAGES)
        self.world.delete(message)

    async def _react(self, request):
        message = self._message(request, things.ADD_REACTIONS | things.READ_HISTORY)
        message.reactions.append(request.match_info["emoji"])

    # Interactions

    async def _callback(self, request):
        event, (body, files) = self.world.interactions.get(request.match_info["token"]), await self._body(request)
        if event and event.acknowledged:
            raise Refused(400, 40060, "Interaction has already been acknowledged")
        if event is None or event.age > FIRST_ANSWER_SECONDS:
            raise Refused(404, 10062, "Unknown interaction")
        data = body.get("data") or {}
        if body["type"] == MODAL and event.kind != MODAL_SUBMIT:
            check_modal(data)
            event.modal = data
        elif body["type"] == ANSWER:
            event.original = self._answer(event, data, files)
        elif body["type"] == DEFER_UPDATE and event.source:
            event.original = event.source
            event.messages.append(event.source)
        elif body["type"] == DEFER and not data.get("flags", 0) & ~EPHEMERAL:
            only_for = event.user if data.get("flags") else None
            event.original = self.world.publish(Message(event.channel, self.world.bot, {}, [], only_for, thinking=True))
            event.messages.append(event.original)
        else:
            raise Refused(400, 50035, "Invalid Form Body: type")
        event.acknowledged = True
        return {"interaction": {"id": event.id, "type": event.kind}}

    def _answer(self, event, body, files):
        only_for = event.user if body.get("flags", 0) & EPHEMERAL else None
        message = self._write(Message(event.channel, self.world.bot, {}, [], only_for), body, files, interaction=True)
        event.messages.append(message)
        return self.world.publish(message)

    def _webhook(self, request):
        event = self.world.interactions.get(request.match_info["token"])
        if event is None or not event.acknowledged:
            raise Refused(404, 10015, "Unknown Webhook")
        if event.age > TOKEN_SECONDS:
            raise Refused(401, 50027, "Invalid Webhook Token")
        if event.channel.deleted:
            raise Refused(404, 10003, "Unknown Channel")
        return event

    def _original(self, request):
        event = self._webhook(request)
        if event.original not in event.answers:
            raise Refused(404, 10008, "Unknown Message")
        return event.original

    async def _follow_up(self, request):
        """The first one takes the place of "thinking", and is as public as that was, whatever it asks for."""
        event = self._webhook(request)
        if event.original in event.answers and event.original.thinking:
            return await self._edit_original(request)
        return self._answer(event, *await self._body(request)).wire()

    async def _edit_original(self, request):
        return self._write(self._original(request), *await self._body(request), interaction=True).wire()

    async def _delete_original(self, request):
        self.world.delete(self._original(request))
