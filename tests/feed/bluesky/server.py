"""A strict stand-in for a Bluesky server and its chat service. It refuses what the lexicons do not allow."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import count

import regex
from aiohttp import web

BOT, HANDLE = "did:plc:botgle", "botgle.test"
POST, LIKE = "app.bsky.feed.post", "app.bsky.feed.like"
PUT, LIST = "com.atproto.repo.putRecord", "app.bsky.notification.listNotifications"
TID = re.compile("[234567a-j][234567a-z]{12}")


class Refusal(Exception):
    def __init__(self, error, status=400):
        self.response = web.json_response({"error": error, "message": error}, status=status)


def require(condition, error="InvalidRequest", status=400):
    if not condition:
        raise Refusal(error, status)


def iso(moment):
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def cid_of(value):
    return "bafy" + hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def require_length(text, graphemes):
    require(len(text.encode()) <= 10 * graphemes and len(regex.findall(r"\X", text)) <= graphemes)


class Server:
    def __init__(self, clock):
        self.clock = clock
        self.serial = count(1)
        self.passwords = {"abcd-efgh-ijkl-mnop"}
        self.secrets = set(self.passwords)
        self.access, self.refresh = {}, set()
        self.privileged = True
        self.priority = True
        """The account's setting: unless a request says otherwise, only those whom it follows are listed."""
        self.kind = {"$type": "chat.bsky.convo.defs#directConvo"}
        self.profiles = {BOT: {"did": BOT, "handle": HANDLE, "labels": []}}
        self.own = {
            "app.bsky.actor.profile": {"labels": {"values": [{"val": "bot"}]}},
            "chat.bsky.actor.declaration": {"allowIncoming": "all"},
        }
        self.records, self.blobs, self.notifications, self.log = {}, [], [], []
        self.points, self.points_until = 0, 0
        self.calls = Counter()
        self.faults = defaultdict(list)
        """By method, or by collection for a write: the next responses, and whether each call takes effect first."""

    async def handle(self, request):
        name = request.match_info["name"]
        self.calls[name] += 1
        faults = self.faults[(await request.json())["collection"] if name == PUT else name]
        fault, after_effect = faults.pop(0) if faults else (None, False)
        if fault is not None and not after_effect:
            return fault
        try:
            require(name in ROUTES, "MethodNotImplemented", 501)
            method, handler = ROUTES[name]
            require(request.method == method)
            if handler not in (Server.create_session, Server.refresh_session):
                self.authorise(request, name)
            response = web.json_response(await handler(self, request))
        except Refusal as refusal:
            response = refusal.response
        if name == PUT:
            response.headers["RateLimit-Policy"] = "5000;w=3600"
            response.headers["RateLimit-Limit"] = "5000"
            response.headers["RateLimit-Remaining"] = str(max(0, 5000 - self.points))
            response.headers["RateLimit-Reset"] = str(int(self.points_until))
        return response if fault is None else fault

    def authorise(self, request, name):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        require(token in self.access, "InvalidToken")
        require(self.clock.now() < self.access[token], "ExpiredToken")
        if name.startswith("chat."):
            proxy = request.headers.get("atproto-proxy")
            require(proxy == "did:web:api.bsky.chat#bsky_chat", "MethodNotImplemented", 501)
            require(self.privileged, "InvalidToken")

    def new_session(self):
        access, refresh = f"access.jwt.{next(self.serial):04}", f"refresh.jwt.{next(self.serial):04}"
        self.access[access] = self.clock.now() + 2 * 3600
        self.refresh.add(refresh)
        self.secrets |= {access, refresh}
        return {"did": BOT, "handle": HANDLE, "accessJwt": access, "refreshJwt": refresh}

    async def create_session(self, request):
        body = await request.json()
        require(body["identifier"] == HANDLE and body["password"] in self.passwords, "AuthenticationRequired", 401)
        return self.new_session()

    async def refresh_session(self, request):
        token = request.headers["Authorization"].removeprefix("Bearer ")
        require(not await request.read())
        require(token in self.refresh, "ExpiredToken")
        self.refresh.remove(token)
        return self.new_session()

    async def get_session(self, request):
        return {"did": BOT, "handle": HANDLE, "active": True}

    async def get_record(self, request):
        require((request.query["repo"], request.query["rkey"]) == (BOT, "self"))
        require(request.query["collection"] in self.own, "RecordNotFound")
        return {"value": self.own[request.query["collection"]]}

    async def upload_blob(self, request):
        data = await request.read()
        require(request.content_type == "image/png" and data.startswith(b"\x89PNG") and len(data) <= 1_000_000)
        blob = {"$type": "blob", "ref": {"$link": cid_of(data.hex())}, "mimeType": "image/png", "size": len(data)}
        self.blobs.append(blob)
        return {"blob": blob}

    async def put_record(self, request):
        body = await request.json()
        record, collection = body["record"], body["collection"]
        if self.clock.now() >= self.points_until:
            self.points, self.points_until = 0, self.clock.now() + 3600
        self.points += 3
        require(self.points <= 5000, "RateLimitExceeded", 429)
        require(body["repo"] == BOT and record["$type"] == collection and TID.fullmatch(body["rkey"]))
        require(datetime.fromisoformat(record["createdAt"]).tzinfo and collection in (POST, LIKE))
        if collection == LIKE:
            self.find(record["subject"])
        else:
            self.check_post(record)
        uri = f"at://{BOT}/{collection}/{body['rkey']}"
        # A real server would overwrite it, which no caller here should want.
        require(uri not in self.records or self.records[uri]["record"] == record)
        return self.ref(uri) if uri in self.records else self.store(uri, record)

    def check_post(self, record):
        require_length(record["text"], 300)
        for facet in record.get("facets", ()):
            marked = record["text"].encode()[facet["index"]["byteStart"] : facet["index"]["byteEnd"]]
            (feature,) = facet["features"]
            require(feature["$type"] == "app.bsky.richtext.facet#mention" and feature["did"] in self.profiles)
            require(marked.decode() == "@" + self.profiles[feature["did"]]["handle"])
        if reply := record.get("reply"):
            parent = self.find(reply["parent"])
            require(reply["root"] == parent.get("reply", {"root": reply["parent"]})["root"])
        if embed := record.get("embed"):
            require(embed["$type"] == "app.bsky.embed.images")
            require(all(image["alt"] and image["image"] in self.blobs for image in embed["images"]))

    def store(self, uri, record):
        stamps = {"indexedAt": iso(self.clock.now()), "serial": next(self.serial)}
        self.records[uri] = {"uri": uri, "cid": cid_of(record), "record": record, **stamps}
        return self.ref(uri)

    def ref(self, uri):
        return {"uri": uri, "cid": self.records[uri]["cid"]}

    def find(self, ref):
        require(ref["uri"] in self.records and self.ref(ref["uri"]) == ref)
        return self.records[ref["uri"]]["record"]

    async def list_notifications(self, request):
        limit, reasons = int(request.query.get("limit", 50)), request.query.getall("reasons", None)
        require(1 <= limit <= 100)
        priority = request.query.get("priority", json.dumps(self.priority))
        require(priority in ("true", "false"))
        if priority == "true":
            return {"notifications": []}  # the bot follows nobody
        ordered = sorted(self.notifications, key=lambda each: (each["indexedAt"], each["serial"]))
        end = int(request.query.get("cursor", len(ordered)))
        page = ordered[max(0, end - limit) : end][::-1]
        # Filtering comes after paging, so a page can be empty and still have a cursor.
        shown = [each for each in page if not reasons or each["reason"] in reasons]
        return {"notifications": shown} | ({"cursor": str(end - len(page))} if page else {})

    async def get_posts(self, request):
        uris = request.query.getall("uris")
        require(len(uris) <= 25)
        return {"posts": [self.records[uri] for uri in uris if uri in self.records]}

    def add_message(self, player, sender, content):
        serial = next(self.serial)
        rev = f"3{serial:012}"
        message = {"id": f"m{serial}", "rev": rev, "sender": {"did": sender}, "sentAt": iso(self.clock.now())} | content
        entry = {"$type": "chat.bsky.convo.defs#logCreateMessage", "rev": rev, "convoId": f"with-{player}"}
        self.log.append(entry | {"message": message, "serial": serial})
        return message

    def partner(self, convo):
        require(convo.removeprefix("with-") in self.profiles, "InvalidConvo")
        return convo.removeprefix("with-")

    def convo(self, player):
        convo = {"id": f"with-{player}", "members": [self.profiles[BOT], self.profiles[player]]}
        return {"convo": convo | ({"kind": self.kind} if self.kind else {})}

    async def get_log(self, request):
        cursor = request.query.get("cursor") or f"3{next(self.serial):012}"
        logs = [entry for entry in self.log if entry["rev"] > cursor][:100]
        return {"logs": logs, "cursor": logs[-1]["rev"] if logs else cursor}

    async def get_convo(self, request):
        return self.convo(self.partner(request.query["convoId"]))

    async def get_convo_for_members(self, request):
        (player,) = set(request.query.getall("members")) - {BOT}
        require(player in self.profiles, "RecipientNotFound")
        return self.convo(player)

    async def get_messages(self, request):
        messages = [entry["message"] for entry in self.log if entry["convoId"] == request.query["convoId"]]
        return {"messages": messages[::-1][: int(request.query.get("limit", 50))]}

    async def send_message(self, request):
        body = await request.json()
        require_length(body["message"]["text"], 1000)
        return self.add_message(self.partner(body["convoId"]), BOT, body["message"])


ROUTES = {
    "com.atproto.server.createSession": ("POST", Server.create_session),
    "com.atproto.server.refreshSession": ("POST", Server.refresh_session),
    "com.atproto.server.getSession": ("GET", Server.get_session),
    "com.atproto.repo.getRecord": ("GET", Server.get_record),
    "com.atproto.repo.uploadBlob": ("POST", Server.upload_blob),
    PUT: ("POST", Server.put_record),
    LIST: ("GET", Server.list_notifications),
    "app.bsky.feed.getPosts": ("GET", Server.get_posts),
    "chat.bsky.convo.getLog": ("GET", Server.get_log),
    "chat.bsky.convo.getConvo": ("GET", Server.get_convo),
    "chat.bsky.convo.getConvoForMembers": ("GET", Server.get_convo_for_members),
    "chat.bsky.convo.getMessages": ("GET", Server.get_messages),
    "chat.bsky.convo.sendMessage": ("POST", Server.send_message),
}
