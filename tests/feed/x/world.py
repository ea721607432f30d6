"""A strict stand-in for X, written from its API reference and its rules for bots. A breach of either fails the test."""

import html
import itertools
import json
import re
import unicodedata
from base64 import b64decode, b64encode
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.feed.world import Published

BOT = "1000"
WINDOW = 900
SCOPES = "tweet.read tweet.write users.read media.write dm.read dm.write like.write offline.access"
LINK = re.compile(r"https?://\S+|\b[\w-]+\.(?:com|org|net|io|co|me|example)\b\S*")
LIGHT = [(0, 4351), (8192, 8205), (8208, 8223), (8242, 8247)]
PAGING = {"max_results", "pagination_token", "expansions", "user.fields"}
POST_FIELDS = {
    "tweet": {"created_at", "note_tweet", "referenced_tweets", "entities"},
    "post": {"created_at", "note_post", "entities"},
}
POST_EXPANSIONS = {"tweet": {"author_id"}, "post": {"author_id", "edit_history_post_ids", "referenced_posts"}}
"""Versions 2.162 and 2.167 of the reference. `author_id` and `sender_id` are taken only as expansions, as in both."""
MESSAGE_FIELDS = {"created_at", "dm_conversation_id", "text"}
GROUP = "1578398451921985538"


@dataclass
class Item:
    id: str
    author: str
    text: str
    at: float
    to: str | None = None
    parent: str | None = None
    alt_text: str | None = None
    extra: dict = field(default_factory=dict)
    listed_at: float = 0


def problem(status, detail, headers=None):
    return web.json_response(
        {"status": status, "detail": detail, "type": "about:blank"}, status=status, headers=headers
    )


def created(**data):
    return web.json_response({"data": data}, status=201)


def weigh(text):
    return sum(1 if any(a <= ord(c) <= b for a, b in LIGHT) else 2 for c in unicodedata.normalize("NFC", text))


class XWorld:
    table = "x"

    def __init__(self, clock):
        self.clock = clock
        self.users = {BOT: {"id": BOT, "username": "botgle", "description": "Bot by @operator", "protected": False}}
        self.posts, self.messages, self.likes, self.media = [], [], [], {}
        self.calls, self.violations = [], []
        self.scopes = SCOPES
        self.may_like = True
        self.noun = "tweet"
        self.listing_delay = 0
        self.secrets = {"client-secret"}
        self._ids = itertools.count(1_900_000_000_000_000_000)
        self._access, self._windows, self._planned = {}, {}, {}
        self.settings = {"client_id": "app", "client_secret": "client-secret", "favourite": True}
        self.settings["refresh_token"] = self.authorise()
        self.app = web.Application()
        self.app.router.add_post("/2/oauth2/token", self._guarded(self._token))
        for method, path, handler, scope, limit in [
            ("GET", "users/me", self._me, "users.read", 75),
            ("GET", f"users/{BOT}/mentions", self._mentions, "tweet.read", 300),
            ("GET", f"users/{BOT}/tweets", self._timeline, "tweet.read", 900),
            ("POST", "tweets", self._post, "tweet.write", 100),
            ("POST", f"users/{BOT}/likes", self._like, "like.write", 50),
            ("POST", "media/upload", self._upload, "media.write", 500),
            ("POST", "media/metadata", self._describe, "media.write", 500),
            ("GET", "dm_events", self._events, "dm.read", 15),
            ("GET", "dm_conversations/with/{user}/dm_events", self._conversation, "dm.read", 15),
            ("POST", "dm_conversations/with/{user}/messages", self._message, "dm.write", 15),
        ]:
            self.app.router.add_route(method, f"/2/{path}", self._guarded(handler, scope, limit))

    async def say(self, player, text, *, private=False, bot=False):
        author = self.user(player, bot=bot)
        text = LINK.sub("https://t.co/Ab3dE", text)
        if private:
            return self._add(self.messages, author, text, to=BOT).id
        return self._add(self.posts, author, f"@botgle {text}", to=BOT).id

    async def published(self):
        return [
            Published(
                item.id,
                item.text,
                item.parent,
                self.users[item.to]["username"] if item.to else None,
                item.alt_text,
            )
            for item in sorted(self.posts + self.messages, key=lambda item: item.id)
            if item.author == BOT
        ]

    async def favourited(self):
        return list(self.likes)

    def fail(self, status, *, writing, after_effect=False):
        self.plan("post" if writing else "mentions", status, after_effect=after_effect)

    def expire_token(self):
        self._access.clear()

    def revoke_token(self):
        self._access.clear()
        self._refresh = None

    def plan(self, endpoint, status, body=None, *, after_effect=False):
        """The next request to an endpoint, named as in `calls`, gets this answer."""
        self._planned.setdefault(endpoint, []).append((status, body, after_effect))

    def sent_earlier(self, player, text):
        """A message from the bot that is simply there, whatever the rules say."""
        self._add(self.messages, BOT, text, to=self.user(player))

    def authorise(self):
        self._refresh = self._secret("refresh")
        return self._refresh

    def user(self, name, *, bot=False):
        for known in self.users.values():
            if known["username"] == name:
                return known["id"]
        user = str(next(self._ids))
        self.users[user] = {"id": user, "username": name, "description": "Automated account" if bot else "Not a bot"}
        return user

    def _secret(self, kind):
        self.secrets.add(secret := f"{kind}-{next(self._ids)}")
        return secret

    def _add(self, items, author, text, **more):
        now = self.clock.now()
        items.append(Item(str(next(self._ids)), author, text, now, listed_at=now + self.listing_delay, **more))
        return items[-1]

    def _guarded(self, handler, scope=None, limit=None):
        name = handler.__name__.lstrip("_")

        async def guarded(request):
            self.calls.append(name)
            now, headers = self.clock.now(), {}
            if scope:
                if self._access.get(request.headers.get("Authorization", "").removeprefix("Bearer "), 0) <= now:
                    return problem(401, "Unauthorized")
                if scope not in self.scopes.split():
                    return problem(403, "Forbidden")
                reset, used = self._windows.get(name, (0, 0))
                reset, used = self._windows[name] = (reset, used + 1) if now < reset else (int(now) + WINDOW, 1)
                counts = {"limit": limit, "remaining": max(0, limit - used), "reset": reset}
                headers = {f"x-rate-limit-{key}": str(value) for key, value in counts.items()}
                if used > limit:
                    return problem(429, "Too Many Requests", headers)
            try:
                response = await self._answer(name, handler, request)
            except (AssertionError, KeyError, ValueError) as error:
                self.violations.append(f"{name}: {error!r}")
                return problem(400, "One or more parameters to your request was invalid.")
            if response.status != 429:
                response.headers.update(headers)
            return response

        return guarded

    async def _answer(self, name, handler, request):
        if not self._planned.get(name):
            return await handler(request)
        status, body, after_effect = self._planned[name].pop(0)
        if after_effect:
            await handler(request)
        wait = {"x-rate-limit-reset": str(int(self.clock.now()) + 60)} if status == 429 else None
        return web.Response(status=status, text=json.dumps(body), content_type="application/json", headers=wait)

    async def _token(self, request):
        form = await request.post()
        assert request.content_type == "application/x-www-form-urlencoded"
        assert form["grant_type"] == "refresh_token"
        secret = self.settings.get("client_secret")
        basic = secret and "Basic " + b64encode(f"app:{secret}".encode()).decode()
        if request.headers.get("Authorization") != basic or not (secret or form.get("client_id") == "app"):
            return web.json_response({"error": "unauthorized_client"}, status=401)
        if form["refresh_token"] != self._refresh:
            return web.json_response({"error": "invalid_request"}, status=400)
        self._access[access := self._secret("access")] = self.clock.now() + 7200
        grant = {"token_type": "bearer", "expires_in": 7200, "scope": self.scopes}
        return web.json_response(grant | {"access_token": access, "refresh_token": self.authorise()})

    def _profile(self, user, query):
        asked = {"id", "username", *query.get("user.fields", "").split(",")}
        return {key: value for key, value in self.users[user].items() if key in asked}

    async def _me(self, request):
        return web.json_response({"data": self._profile(BOT, request.query)})

    def _page(self, query, items, show, *, least, expansions):
        size = int(query.get("max_results", 10))
        assert least <= size <= 100
        assert named(query, "expansions") <= expansions
        before = int(query.get("pagination_token", "f" * 16), 16)
        items = [item for item in reversed(items) if int(item.id) < before and item.listed_at <= self.clock.now()]
        page = items[:size]
        body = {"meta": {"result_count": len(page)}}
        if page:
            body["data"] = [show(item, query) for item in page]
        if page and "expansions" in query:
            body["includes"] = {"users": [self._profile(user, query) for user in {item.author for item in page}]}
        if len(items) > size:
            body["meta"]["next_token"] = f"{int(page[-1].id):x}"
        return web.json_response(body)

    def _posts_page(self, query, posts):
        fields = f"{self.noun}.fields"
        assert set(query) <= PAGING | {"since_id", "start_time", "tweet.fields", "post.fields"}
        if set(query) & {"tweet.fields", "post.fields"} - {fields}:
            return problem(400, "One or more parameters to your request was invalid.")
        assert named(query, fields) <= POST_FIELDS[self.noun]
        start = datetime.strptime(query.get("start_time", "2010-11-06T00:00:00Z"), "%Y-%m-%dT%H:%M:%S%z").timestamp()
        posts = [post for post in posts if post.at >= start and int(post.id) > int(query.get("since_id", 0))]
        return self._page(query, posts, self._show_post, least=5, expansions=POST_EXPANSIONS[self.noun])

    def _show_post(self, post, query):
        text, optional = html.escape(post.text, quote=False), {"author_id": post.author, "created_at": stamp(post.at)}
        if post.parent:
            optional[f"referenced_{self.noun}s"] = [{"type": "replied_to", "id": post.parent}]
            if (author := self._find(post.parent).author) != BOT:
                text = f"@{self.users[author]['username']} {text}"
        if post.alt_text:
            text += " https://t.co/Ph0to"
        if len(post.text) > 280:
            text, optional[f"note_{self.noun}"] = text[:270] + "… https://t.co/M0re", {"text": text}
        optional[f"edit_history_{self.noun}_ids"] = [post.id]
        shown = named(query, f"{self.noun}.fields", "expansions") | {"edit_history_tweet_ids"}
        asked = {key: value for key, value in optional.items() if key in shown}
        return {"id": post.id, "text": text} | asked | post.extra

    def _find(self, post_id):
        return next((post for post in self.posts if post.id == post_id), None)

    async def _mentions(self, request):
        return self._posts_page(request.query, [post for post in self.posts if post.to == BOT][-800:])

    async def _timeline(self, request):
        return self._posts_page(request.query, [post for post in self.posts if post.author == BOT])

    async def _post(self, request):
        body = await request.json()
        assert set(body) <= {"text", "reply", "media"}
        text, parent = body["text"], body["reply"]["in_reply_to_tweet_id"] if "reply" in body else None
        assert 0 < weigh(text) <= 280, "too long"
        assert not re.search(r"[@＠]\w", text), "an uninvited mention"
        assert not LINK.search(text), "a link, at $0.20"
        own = [post for post in self.posts if post.author == BOT]
        if any(post.text == text for post in own):
            return problem(403, "You are not allowed to create a Tweet with duplicate content.")
        if parent and not self._find(parent):
            return problem(403, "You attempted to reply to a Tweet that is deleted or not visible to you.")
        assert not (parent and any(post.parent == parent for post in own)), "a second reply"
        alt_text = self.media[body["media"]["media_ids"][0]] if "media" in body else None
        assert alt_text or "media" not in body, "a picture without alt text"
        return created(id=self._add(self.posts, BOT, text, parent=parent, alt_text=alt_text).id, text=text)

    async def _like(self, request):
        post = (await request.json())["tweet_id"]
        if not self.may_like:
            return problem(403, "This endpoint is not available at your level of access.")
        assert self._find(post)
        if post not in self.likes:
            self.likes.append(post)
        return web.json_response({"data": {"liked": True}})

    async def _upload(self, request):
        body = await request.json()
        assert body["media_category"] == "tweet_image"
        assert b64decode(body["media"], validate=True).startswith(b"\x89PNG")
        self.media[media := str(next(self._ids))] = None
        return web.json_response({"data": {"id": media, "media_key": f"3_{media}", "expires_after_secs": 86400}})

    async def _describe(self, request):
        body = await request.json()
        text = body["metadata"]["alt_text"]["text"]
        assert body["id"] in self.media and len(text) <= 1000
        self.media[body["id"]] = text
        return web.json_response({"data": {"id": body["id"]}})

    def _messages_page(self, query, messages):
        assert set(query) <= PAGING | {"event_types", "dm_event.fields"}
        assert named(query, "dm_event.fields") <= MESSAGE_FIELDS
        messages = [each for each in messages if each.at > self.clock.now() - 30 * 86400]
        return self._page(query, messages, show_message, least=1, expansions={"sender_id"})

    async def _events(self, request):
        return self._messages_page(request.query, self.messages)

    async def _conversation(self, request):
        user = request.match_info["user"]
        return self._messages_page(
            request.query, [each for each in self.messages if {each.author, each.to} == {user, BOT}]
        )

    async def _message(self, request):
        body, user = await request.json(), request.match_info["user"]
        assert set(body) == {"text"} and 0 < len(body["text"]) <= 10_000 and user in self.users
        assert any((each.author, each.to) == (user, BOT) for each in self.messages), "they have not written first"
        message = self._add(self.messages, BOT, body["text"], to=user)
        return created(dm_conversation_id=f"{BOT}-{user}", dm_event_id=message.id)


def stamp(moment):
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%S.000Z")


def named(query, *parameters):
    return {name for parameter in parameters if parameter in query for name in query[parameter].split(",")}


def show_message(message, query):
    conversation = GROUP if message.to == GROUP else "-".join(sorted((message.author, message.to)))
    optional = {"dm_conversation_id": conversation, "sender_id": message.author, "created_at": stamp(message.at)}
    asked = {key: value for key, value in optional.items() if key in named(query, "dm_event.fields", "expansions")}
    return {"id": message.id, "event_type": "MessageCreate", "text": html.escape(message.text, quote=False)} | asked


@asynccontextmanager
async def open_world(clock):
    world = XWorld(clock)
    async with TestServer(world.app, host="127.0.0.1") as server:
        world.settings["url"] = str(server.make_url("")).rstrip("/")
        yield world
    assert not world.violations
