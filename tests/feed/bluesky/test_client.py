"""What is particular to Bluesky."""

import asyncio
from dataclasses import replace

import pytest
from aiohttp import web

from tests.feed.bluesky.server import BOT, LIST, POST, ROUTES
from tests.feed.bluesky.world import open_world, rich
from tests.feed.hall import FakeHall
from tests.kit import DAY, HOUR, NOON
from wordhall.api import LetterGrid, ManualClock, PlatformError, User
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.bluesky import session
from wordhall.platforms.feed.bluesky.client import Bluesky
from wordhall.platforms.feed.http import Reply
from wordhall.platforms.feed.network import Action, Draft
from wordhall.platforms.feed.options import BlueskyOptions

LOGIN, REFRESH = "com.atproto.server.createSession", "com.atproto.server.refreshSession"
LOG, SEND = "chat.bsky.convo.getLog", "chat.bsky.convo.sendMessage"
ALICE = User("did:plc:alice", "alice.test")
WHISPER = Draft("1-0", "Soon!", to=ALICE, private=True)


class Rig:
    def __init__(self, world, clock):
        self.world, self.server, self.clock = world, world.server, clock
        self.hall, self.clients, self.cursor = FakeHall(clock), [], None

    async def start(self, **changes):
        self.client = Bluesky(self.hall, BlueskyOptions(**self.world.settings | changes))
        self.clients.append(self.client)
        await self.client.sign_in()

    async def read(self):
        heard, self.cursor = await self.client.fetch(self.cursor, NOON)
        return heard

    async def texts(self):
        return [each.text for each in await self.read()]

    def answer(self, name, body, status=200, after_effect=False):
        self.server.faults[name].append((web.json_response(body, status=status), after_effect))


@pytest.fixture
async def rig(logs):
    clock = ManualClock(NOON)
    async with open_world(clock) as world:
        rig = Rig(world, clock)
        world.account("alice")
        await rig.start()
        await rig.read()
        yield rig
        for client in rig.clients:
            await client.http.close()


def facet(start, end):
    return {"index": {"byteStart": start, "byteEnd": end}, "features": []}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (rich("🎲é @botgle.test cat #dog ñ"), "🎲é cat ñ"),
        ({"text": "🎲🎲 train cat", "facets": [facet(9, 14)]}, "🎲🎲 cat"),
        ({"text": "@a.test cat #dog https://a.test/b a.test/quit me@a.test"}, "cat"),
        ({"text": "cat dog", "facets": [7, facet(-3, 2), facet(3, 1), facet(4, 10**12)]}, "cat"),
        ({"text": "cat", "embed": {"record": {"text": "dog"}}}, "cat"),
    ],
)
async def test_only_the_players_own_words_are_heard(rig, content, words):
    rig.world.post("alice", content)
    assert await rig.texts() == [words]


async def test_a_thread_keeps_its_root_and_mentions_the_player(rig):
    await rig.client.publish(Draft("1-0", "Board"))
    (board,) = await rig.world.published()
    play = rig.world.post("alice", rich("cat"), reason="reply", parent=board.id)
    (heard,) = await rig.read()
    first = await rig.client.publish(Draft("2-0", "One", reply_to=heard.ref, to=heard.author))
    await rig.client.publish(Draft("2-1", "Two", reply_to=first, to=heard.author))
    _, one, two = await rig.world.published()
    assert (one.reply_to, two.reply_to) == (play, one.id)
    record = rig.server.records[two.id]["record"]
    assert record["reply"]["root"]["uri"] == board.id
    assert {"text": record["text"], "facets": record["facets"]} == rich("@alice.test Two")


async def test_talk_between_players_under_a_board_is_a_play_only_with_a_mention(rig):
    play = await rig.world.say("alice", "cat")
    rig.world.post("bob", rich("nice one"), reason="reply", parent=play)
    rig.world.post("bob", rich("@botgle.test dog"), reason="reply", parent=play)
    assert await rig.texts() == ["cat", "dog"]


async def test_empty_pages_are_read_past(rig):
    await rig.world.say("alice", "cat")
    for _ in range(210):
        rig.world.post("bob", rich("dog"), reason="quote")
    assert await rig.texts() == ["cat"]


@pytest.mark.parametrize(("cursor", "pages"), [("2020-01-01T00:00:00.000Z", 1), ("again", 2)])
async def test_paging_stops_at_an_old_or_repeated_cursor(rig, cursor, pages):
    for _ in range(3):
        rig.answer(LIST, {"notifications": [], "cursor": cursor})
    await rig.read()
    assert len(rig.server.faults[LIST]) == 3 - pages


async def test_a_backdated_post_is_found_once_and_timed_by_the_server(rig):
    rig.clock.time += HOUR
    await rig.read()
    rig.world.post("alice", rich("cat"), backdated=300)
    rig.server.notifications.append(rig.server.notifications[0] | {"reason": "reply"})
    rig.server.notifications.append(rig.server.notifications[0])
    assert [each.sent_at for each in await rig.read()] == [NOON + HOUR]
    rig.clock.time += HOUR
    await rig.read()
    assert await rig.read() == []


async def test_bots_and_the_account_itself_are_not_heard(rig):
    for private in (False, True):
        await rig.world.say("robot", "cat", bot=True, private=private)
        await rig.world.say("botgle", "cat", private=private)
    rig.world.account("alice")["labels"] = [{"val": "bot", "neg": True}]
    await rig.world.say("alice", "dog")
    assert await rig.texts() == ["dog"]


@pytest.mark.parametrize(
    ("kind", "heard"), [("directConvo", ["warn"]), (None, ["warn"]), ("groupConvo", []), ("someLaterConvo", [])]
)
async def test_of_chats_with_two_members_only_a_direct_one_is_heard(rig, kind, heard):
    rig.server.kind = kind and {"$type": f"chat.bsky.convo.defs#{kind}"}
    await rig.world.say("alice", "warn", private=True)
    assert await rig.texts() == heard


@pytest.mark.parametrize("priority", [False, True])
async def test_strangers_are_heard_whatever_the_accounts_priority_setting(rig, priority):
    rig.server.priority = priority
    await rig.world.say("alice", "cat")
    assert await rig.texts() == ["cat"]


async def test_garbled_items_are_skipped(rig):
    await rig.world.say("alice", "cat")
    (good,) = rig.server.notifications
    bad = [
        good | {"uri": "x", field: value} for field in ("record", "author", "indexedAt") for value in (None, [], "?")
    ]
    rig.answer(LIST, {"notifications": [None, *bad, good]})
    rig.answer(LOG, {"logs": [None, {"$type": "chat.bsky.convo.defs#logCreateMessage"}]})
    assert await rig.texts() == ["cat"]


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize("body", [None, dict.fromkeys(("notifications", "logs", "convo", "value", "error"), 7)])
async def test_a_garbled_answer_is_at_worst_tried_again(rig, name, body):
    async def everything():
        await rig.start()
        await rig.client.findings()
        await rig.client.publish(Draft("2-0", "Board", LetterGrid((("A",),))))
        rig.world.expire_token()
        await rig.read()
        for _ in range(2):
            await rig.client.publish(WHISPER)

    await rig.world.say("alice", "cat")
    await rig.world.say("alice", "warn", private=True)
    rig.hall.memory.clear()
    garbled = POST if name.endswith("putRecord") else name
    rig.answer(garbled, body, after_effect=True)
    try:
        await everything()
    except Later:
        await everything()
    assert rig.server.faults[garbled] == []
    assert [post.text for post in await rig.world.published()] == ["Board", "Soon!"]


async def test_a_post_a_like_and_a_message_are_written_once_across_a_restart(rig):
    play = await rig.world.say("alice", "cat")
    (heard,) = await rig.read()
    for _ in range(2):
        await rig.client.publish(Draft("2-0", "Board"))
        await rig.client.publish(WHISPER)
        await rig.client.favourite("3", heard.ref)
        rig.clock.time += 30
        await rig.start()
    await rig.client.publish(replace(WHISPER, key="4-0"))
    assert [post.text for post in await rig.world.published()] == ["Board", "Soon!", "Soon!"]
    assert await rig.world.favourited() == [play]


@pytest.mark.parametrize(
    ("unit", "most", "how"),
    [
        ("Ａ", 300, {}),
        ("e\u0301", 300, {}),
        ("🇳🇿", 300, {}),
        ("👨‍👩‍👧‍👦", 120, {}),
        ("a", 288, {"to": ALICE}),
        ("a", 1000, {"to": ALICE, "private": True}),
    ],
)
async def test_length_is_counted_in_graphemes_and_bytes(rig, unit, most, how):
    assert [rig.client.fits(Draft("", unit * length, **how)) for length in (most, most + 1)] == [True, False]


async def test_posts_and_likes_share_a_budget_that_the_server_corrects(rig):
    rig.server.points, rig.server.points_until = 4967, NOON + 60
    await rig.client.publish(Draft("1-0", "Board"))
    assert [rig.client.budgets[kind].left for kind in (Action.POST, Action.FAVOURITE)] == [10, 10]


async def test_tokens_outlive_a_restart_and_are_refreshed_once(rig):
    first = rig.client
    await rig.start()
    rig.clock.time += 3 * HOUR
    await asyncio.gather(rig.read(), rig.client.publish(Draft("1-0", "One")))
    await first.publish(Draft("2-0", "Two"))
    assert (rig.server.calls[LOGIN], rig.server.calls[REFRESH]) == (1, 1)
    assert rig.world.settings["password"] not in str(rig.hall.memory)


async def test_a_lapsed_refresh_token_leads_to_a_login(rig):
    rig.clock.time += 91 * DAY
    rig.server.refresh.clear()
    await rig.world.say("alice", "cat")
    assert await rig.texts() == ["cat"]
    assert rig.server.calls[LOGIN] == 2


@pytest.mark.parametrize("change", [{"handle": "other.test"}, {"password": "another-password"}])
async def test_tokens_are_forgotten_when_the_account_changes(rig, change):
    with pytest.raises(PlatformError, match="app password"):
        await rig.start(**change)
    assert rig.hall.memory["session"] is None


async def test_calls_go_to_the_server_that_holds_the_account(rig):
    service = {"id": "#atproto_pds", "serviceEndpoint": "https://127.0.0.1:1"}
    rig.answer(LOGIN, rig.server.new_session() | {"didDoc": {"service": [service]}})
    rig.hall.memory.clear()
    await rig.start()
    asked = []

    async def request(method, url, **details):
        asked.append(url)
        return Reply(200, {}, {"logs": [], "notifications": []})

    rig.client.http.request = request
    await rig.read()
    assert asked == [f"https://127.0.0.1:1/xrpc/{name}" for name in (LOG, LIST)]


@pytest.mark.parametrize(
    ("status", "error"), [(400, "InvalidToken"), (401, "AuthMissing"), (404, None), (429, None), (501, None)]
)
async def test_a_failing_chat_stops_nothing_and_loses_nothing(rig, logs, status, error):
    await rig.world.say("alice", "warn", private=True)
    await rig.world.say("alice", "cat")
    for _ in range(2):
        rig.answer(LOG, {"error": error}, status)
        assert await rig.texts() == ["cat"]
        rig.clock.time += 61
    assert await rig.texts() == ["cat", "warn"]
    assert [entry["event"] for entry in logs] == ["Direct messages cannot be read"]
    assert rig.server.calls[REFRESH] == 0


async def test_a_chat_that_hangs_is_not_waited_for(rig, monkeypatch):
    async def hang(server, request):
        await asyncio.sleep(0.3)
        return {"logs": [], "cursor": "late"}

    monkeypatch.setitem(ROUTES, LOG, ("GET", hang))
    monkeypatch.setattr(session, "_CHAT_PATIENCE", 0.01)
    await rig.world.say("alice", "cat")
    assert await rig.texts() == ["cat"]
    assert "late" not in rig.cursor


async def test_a_message_that_the_player_does_not_accept_is_rejected(rig):
    rig.answer(SEND, {"error": "MessagesDisabled"}, 400)
    with pytest.raises(Rejected, match="MessagesDisabled"):
        await rig.client.publish(WHISPER)


async def test_findings(rig):
    assert await rig.client.findings() == []
    rig.server.privileged = False
    rig.server.own = {"chat.bsky.actor.declaration": {"allowIncoming": "following"}}
    label, password, incoming = await rig.client.findings()
    assert "labelled as a bot" in label
    assert "access to direct messages" in password
    assert "messages from everyone" in incoming
    assert not any(BOT in uri for uri in rig.server.records)
