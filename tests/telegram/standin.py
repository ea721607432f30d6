"""A Bot API server on loopback, written from the reference. It refuses what Telegram refuses."""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from html import unescape
from itertools import count

from aiohttp import web

from tests.servers import LOOPBACK

TOKEN = "4242:AAsecret-of_the-standin"
ME = {"id": 4242, "is_bot": True, "first_name": "Wordhall", "username": "HallBot"}
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
TAGS = {"b", "i", "u", "s", "code", "pre", "tg-spoiler", "blockquote"}
REACTIONS = {"👍", "👎", "🔥", "🎉", "👏", "🏆"}
LIVE = re.compile(r"(?<!\w)@\w{4,}|\w+://\S+|\b[\w-]+\.(?:com|org|me)\b\S*|(?<!\w)[/#][a-zA-Z]\w*")
ADMIN_RIGHTS = (
    "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories"
)
MEMBER_RIGHTS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos can_send_video_notes "
    "can_send_voice_notes can_send_polls can_send_other_messages can_add_web_page_previews can_change_info "
    "can_invite_users can_pin_messages can_manage_topics can_edit_tag can_react_to_messages"
)
GIFTS = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"


class Refusal(Exception):
    def __init__(self, code, description, *, mistake=False, **parameters):
        self.code, self.description, self.mistake, self.parameters = code, description, mistake, parameters


def require(condition, description):
    """For what a correct bot never sends."""
    if not condition:
        raise Refusal(400, f"Bad Request: {description}", mistake=True)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def parse(html):
    """The text that is shown, and the mentions, links and commands that Telegram would find in it."""
    opened = []
    for piece in re.findall(r"<[^<>]*>|&\w*;?|[<>]", html):
        if piece.startswith("</"):
            require(opened and opened.pop() == piece[2:-1], "can't parse entities: unmatched end tag")
        elif piece not in ("&lt;", "&gt;", "&amp;", "&quot;"):
            require(piece[1:-1] in TAGS, f"can't parse entities: unsupported {piece}")
            opened.append(piece[1:-1])
    require(not opened, "can't parse entities: can't find end tag")
    prose = re.sub(r"(?s)<(code|pre)>.*?</\1>", " ", html)
    text, prose = (unescape(re.sub("<[^>]*>", "", each)) for each in (html, prose))
    return text, LIVE.findall(prose)


@dataclass(eq=False)
class Said:
    chat: "Chat"
    id: int
    sender: dict
    date: float
    topic: int | None = None
    text: str = ""
    html: str = ""
    live: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    photo: bytes | None = None
    reaction: str | None = None

    def json(self):
        found = {"message_id": self.id, "date": int(self.date), "chat": self.chat.json(), "from": self.sender}
        if self.topic:
            found |= {"message_thread_id": self.topic, "is_topic_message": True}
        return found | ({"text": self.text} if self.text else {})


@dataclass(eq=False)
class Chat:
    id: int
    type: str
    title: str | None = None
    status: dict = field(default_factory=dict)
    messages: list = field(default_factory=list)
    topics: dict = field(default_factory=dict)
    closed_topics: set = field(default_factory=set)
    sent_at: list = field(default_factory=list)
    moved_to: int | None = None
    photos: bool = True
    started: bool = False

    def json(self):
        return {"id": self.id, "type": self.type} | ({"title": self.title} if self.title else {})

    @property
    def said(self):
        return [message for message in self.messages if message.sender is ME]

    @property
    def shown(self):
        return "\n".join(message.text for message in self.said)


class Telegram:
    def __init__(self, clock):
        self.clock = clock
        self.chats, self.users, self.menus, self.presses = {}, {ME["id"]: ME}, {}, {}
        self.updates, self.mistakes, self.calls = [], [], []
        self.privacy, self.webhook, self.token = True, "", TOKEN
        self.faults = defaultdict(list)
        """By method, the refusals or the raw responses that its next calls get."""
        self.is_polled = False
        self._allowed = ["message", "edited_message", "callback_query", "my_chat_member"]
        self._ids = count(100)
        self._news = asyncio.Event()

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await runner.setup()
        await web.TCPSite(runner, LOOPBACK, 0).start()
        self.url = f"http://{LOOPBACK}:{runner.addresses[0][1]}"
        yield self
        await runner.cleanup()

    # What people do

    def user(self, name, *, started=True, **fields):
        user = {"id": next(self._ids), "is_bot": False, "first_name": name, **fields}
        self.users[user["id"]], self.chats[user["id"]] = user, Chat(user["id"], "private", started=started)
        return user

    def private(self, user):
        return self.chats[user["id"]]

    def group(self, title, kind="supergroup"):
        chat = Chat(-next(self._ids) - (10**12 if kind == "supergroup" else 0), kind, title)
        return self.chats.setdefault(chat.id, chat)

    def topic(self, chat, name):
        chat.topics[number := next(self._ids)] = name
        return number

    def say(self, user, chat, text, *, reply_to=None, topic=None, kind="message", **extras):
        chat.started = True
        said = Said(chat, next(self._ids), user, self.clock.now(), reply_to.topic if reply_to else topic, text)
        chat.messages.append(said)
        mentions = [
            {"type": "mention", "offset": units(text[: found.start()]), "length": len(found[0])}
            for found in re.finditer(r"(?<!\w)@\w+", text)
        ]
        message = said.json() | {"entities": mentions} | extras
        if reply_to:
            message |= {"reply_to_message": reply_to.json(), "message_thread_id": said.topic or reply_to.id}
        elif topic:
            created = {"forum_topic_created": {"name": chat.topics[topic], "icon_color": 0x6FB9F0}}
            message["reply_to_message"] = Said(chat, topic, self.users[min(self.users)], 1, topic).json() | created
        sees_all = chat.type == "private" or not self.privacy or chat.status.get(ME["id"]) == "administrator"
        if sees_all or not text or text.startswith("/") or (reply_to and reply_to.sender is ME):
            self._push(kind, message)
        return said

    def press(self, user, said, label):
        """Returns the bot's answer, which is filled in once it has given one."""
        (button,) = [button for button in said.buttons if button["text"] == label]
        answer = self.presses[number := str(next(self._ids))] = {"at": self.clock.now()}
        query = {"id": number, "from": user, "chat_instance": "1", "message": said.json()}
        self._push("callback_query", query | {"data": button["callback_data"]})
        return answer

    def set_status(self, chat, user, status):
        old = self._member(chat, user["id"])
        chat.status[user["id"]] = status
        change = {"chat": chat.json(), "from": user, "date": int(self.clock.now()), "old_chat_member": old}
        if user is ME or chat.status.get(ME["id"]) == "administrator":
            kind = "my_chat_member" if user is ME else "chat_member"
            self._push(kind, change | {"new_chat_member": self._member(chat, user["id"])})

    def upgrade(self, old, user, *, announced=True):
        new = self.group(old.title)
        old.moved_to, new.status = new.id, old.status
        if announced:
            self.say(user, old, "", migrate_to_chat_id=new.id)
            self.say(user, new, "", migrate_from_chat_id=old.id)
        return new

    def _push(self, kind, content):
        if kind in self._allowed:
            self.updates.append({"update_id": next(self._ids), kind: content})
            self.is_polled = False
            self._news.set()

    def _member(self, chat, user):
        status = chat.status.get(user, "member")
        more = {
            "creator": {"is_anonymous": False},
            "administrator": dict.fromkeys(ADMIN_RIGHTS.split(), True),
            "restricted": dict.fromkeys(MEMBER_RIGHTS.split(), False) | {"is_member": True, "until_date": 0},
            "kicked": {"until_date": 0},
        }
        return {"status": status, "user": self.users[user], **more.get(status, {})}

    # The API

    async def _handle(self, request):
        method, given = request.match_info["method"], dict(await request.post())
        self.calls.append(method)
        try:
            if request.match_info["token"] != self.token:
                raise Refusal(401, "Unauthorized")
            if self.faults[method]:
                if isinstance(fault := self.faults[method].pop(0), Refusal):
                    raise fault
                return fault(request)
            result = getattr(self, f"_{method}")(**given)
            return web.json_response({"ok": True, "result": await result if method == "getUpdates" else result})
        except (TypeError, AttributeError) as error:
            self.mistakes.append((method, str(error)))
            raise
        except Refusal as refusal:
            if refusal.mistake:
                self.mistakes.append((method, refusal.description))
            body = {"ok": False, "error_code": refusal.code, "description": refusal.description}
            return web.json_response(body | {"parameters": refusal.parameters or None}, status=refusal.code)

    def _getMe(self):
        return ME | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy}

    def _getWebhookInfo(self):
        return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": len(self.updates)}

    async def _getUpdates(self, timeout, allowed_updates, offset=0):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self._allowed = json.loads(allowed_updates)
        self.updates = [update for update in self.updates if update["update_id"] >= int(offset)]
        if not self.updates and float(timeout):
            self._news.clear()
            self.is_polled = True
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), float(timeout))
            finally:
                self.is_polled = False
        return self.updates[:100]

    def _setMyCommands(self, commands, scope, language_code=""):
        commands = json.loads(commands)
        require(len(commands) <= 100 and re.fullmatch("([a-z]{2})?", language_code), "BOT_COMMANDS_TOO_MUCH")
        for each in commands:
            require(re.fullmatch("[a-z0-9_]{1,32}", each["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(each["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self.menus[json.loads(scope)["type"], language_code] = {c["command"]: c["description"] for c in commands}
        return True

    def _chat(self, chat_id):
        chat = self.chats.get(int(chat_id))
        if chat is None:
            raise Refusal(400, "Bad Request: chat not found")
        if chat.moved_to:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refusal(400, description, migrate_to_chat_id=chat.moved_to)
        if chat.type == "private" and not chat.started:
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        if chat.status.get(ME["id"]) in ("kicked", "left"):
            how = "blocked by the user" if chat.type == "private" else "kicked from the supergroup chat"
            raise Refusal(403, f"Forbidden: bot was {how}")
        return chat

    def _getChat(self, chat_id):
        gifts = dict.fromkeys(GIFTS.split(), False)
        return self._chat(chat_id).json() | {
            "accent_color_id": 0,
            "max_reaction_count": 11,
            "accepted_gift_types": gifts,
        }

    def _getChatMember(self, chat_id, user_id):
        return self._member(self._chat(chat_id), int(user_id))

    def _getChatAdministrators(self, chat_id):
        chat = self._chat(chat_id)
        return [self._member(chat, user) for user, how in chat.status.items() if how in ("creator", "administrator")]

    def _content(self, chat, html, longest, parse_mode, reply_markup="{}", link_preview_options=None):
        require(parse_mode == "HTML", "unsupported parse_mode")
        text, live = parse(html)
        require(units(text) <= longest, "message is too long")
        require(text.strip() or longest == 1024, "message text is empty")
        buttons = [button for row in json.loads(reply_markup).get("inline_keyboard", []) for button in row]
        for button in buttons:
            require(len(button) == 2 and button["text"], "text buttons are not allowed in the inline keyboard")
            require(1 <= len(button.get("callback_data", "x").encode()) <= 64, "BUTTON_DATA_INVALID")
            require(1 <= len(button.get("copy_text", {"text": "x"})["text"]) <= 256, "BUTTON_COPY_TEXT_INVALID")
        if chat.status.get(ME["id"]) == "restricted":
            raise Refusal(400, "Bad Request: not enough rights to send text messages to the chat")
        now = self.clock.now()
        if chat.type != "private" and len(recent := [at for at in chat.sent_at if at > now - 60]) >= 20:
            raise Refusal(429, "Too Many Requests", mistake=True, retry_after=int(recent[0] + 61 - now))
        chat.sent_at.append(now)
        return {"text": text, "html": html, "live": live, "buttons": buttons}

    def _post(self, chat, topic, **content):
        topic = topic and int(topic)
        require(topic != 1, "message thread not found")
        if topic and topic not in chat.topics:
            raise Refusal(400, "Bad Request: message thread not found")
        if topic in chat.closed_topics:
            raise Refusal(400, "Bad Request: TOPIC_CLOSED")
        chat.messages.append(said := Said(chat, next(self._ids), ME, self.clock.now(), topic, **content))
        return said.json()

    def _sendMessage(self, chat_id, text, message_thread_id=None, **manner):
        chat = self._chat(chat_id)
        return self._post(chat, message_thread_id, **self._content(chat, text, 4096, **manner))

    def _sendPhoto(self, chat_id, photo, caption="", message_thread_id=None, **manner):
        if not (chat := self._chat(chat_id)).photos:
            raise Refusal(400, "Bad Request: not enough rights to send photos to the chat")
        with photo.file:
            png = photo.file.read()
        return self._post(chat, message_thread_id, photo=png, **self._content(chat, caption, 1024, **manner))

    def _find(self, chat_id, message_id, action):
        for said in self._chat(chat_id).messages:
            if said.id == int(message_id):
                return said
        raise Refusal(400, f"Bad Request: message to {action} not found")

    def _editMessageText(self, chat_id, message_id, text, **manner):
        said = self._find(chat_id, message_id, "edit")
        require(said.sender is ME and not said.photo, "there is no text in the message to edit")
        content = self._content(said.chat, text, 4096, **manner)
        if (said.html, said.buttons) == (content["html"], content["buttons"]):
            raise Refusal(400, "Bad Request: message is not modified")
        vars(said).update(content)
        return said.json()

    def _deleteMessage(self, chat_id, message_id):
        said = self._find(chat_id, message_id, "delete")
        if not (said.sender is ME or said.chat.type == "private" or said.chat.status.get(ME["id"]) == "administrator"):
            raise Refusal(400, "Bad Request: message can't be deleted")
        said.chat.messages.remove(said)
        return True

    def _setMessageReaction(self, chat_id, message_id, reaction):
        (chosen,) = json.loads(reaction)
        require(chosen["emoji"] in REACTIONS, "REACTION_INVALID")
        self._find(chat_id, message_id, "react").reaction = chosen["emoji"]
        return True

    def _answerCallbackQuery(self, callback_query_id, text="", url=""):
        press = self.presses[callback_query_id]
        if "text" in press or self.clock.now() - press["at"] > 15:
            raise Refusal(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
        require(len(text) <= 200, "MESSAGE_TOO_LONG")
        require(not url or url.startswith(f"https://t.me/{ME['username']}?start="), "URL_INVALID")
        press |= {"text": text, "url": url}
        return True
