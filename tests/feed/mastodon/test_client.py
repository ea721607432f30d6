import asyncio

import pytest
from aiohttp import web

from tests.feed.conftest import running_bot
from tests.feed.mastodon.world import MENTIONS, STATUSES, iso, limit_headers
from tests.kit import HOUR, NOON
from wordhall.api import LetterGrid, PlatformError, User
from wordhall.delivery.errors import Later, Rejected
from wordhall.platforms.feed.mastodon import inbox, outbox
from wordhall.platforms.feed.network import Action, Draft

ACCOUNT, APPLICATION = "/api/v1/accounts/verify_credentials", "/api/v1/apps/verify_credentials"
BOARD = Draft("1", "A board", LetterGrid((("A", "B"), ("C", "Qu"))))


@pytest.fixture
async def bot(database, logs):
    async with running_bot("mastodon", database, logs) as bot:
        yield bot


@pytest.fixture
def world(bot):
    return bot.world


@pytest.fixture
def network(bot):
    return bot.platform.network


def answer(body, status=200, **details):
    return web.json_response(body, status=status, **details)


def texts(heard):
    return [each.text for each in heard]


async def test_paging_goes_back_to_the_start_and_then_forward(world, network):
    world.tamper[MENTIONS] = lambda page: page[-2:] if "min_id" in world.requests[-1].query else page[:2]
    await world.say("ann", "early")
    world.clock.time += 10
    for word in "abc":
        await world.say("ann", word)
    heard, cursor = await network.fetch(None, world.clock.time)
    assert texts(heard) == list("abc")
    for word in "defgh":
        await world.say("ann", word)
    heard, cursor = await network.fetch(cursor, 0)
    assert texts(heard) == list("defgh")
    assert await network.fetch(cursor, 0) == ([], cursor)


async def test_a_server_that_gives_the_newest_page_first_leaves_no_gap(world, network, monkeypatch):
    monkeypatch.setattr(inbox, "_FULL_PAGE", 2)
    world.tamper[MENTIONS] = lambda page: page[:2]
    for word in "abcde":
        await world.say("ann", word)
    heard, _ = await network.fetch("1", 0)
    assert texts(heard) == list("abcde")


@pytest.mark.parametrize("cursor", [None, "1"])
async def test_a_server_that_ignores_paging_is_not_asked_for_ever(world, network, cursor):
    world.canned[MENTIONS] = [answer([{"id": "7"}]) for _ in range(3)]
    assert await network.fetch(cursor, 0) == ([], "7")
    assert len(world.canned[MENTIONS]) == 1


async def test_a_filtered_private_mention_is_read(world, network):
    await world.say("ann", "NOTIFY", private=True)
    assert await network._calls.get("v1/notifications") == []
    (heard,), _ = await network.fetch(None, 0)
    assert (heard.text, heard.private) == ("NOTIFY", True)


async def test_the_time_is_this_servers_and_not_the_authors(world, network):
    await world.say("ann", "cat")
    world.tamper[MENTIONS] = lambda page: [item | {"status": item["status"] | {"created_at": iso(0)}} for item in page]
    (heard,), _ = await network.fetch(None, 0)
    assert heard.sent_at == world.clock.time


async def test_garbled_and_foreign_items_are_skipped_and_passed(world, network):
    await world.say("ann", "cat")
    (good,) = await network._calls.get("v1/notifications")
    status = good["status"]
    odd_statuses = [None, [], status | {"id": "../x"}, status | {"content": 5}, status | {"content": "a" * 100_001}]
    odd_statuses += [
        status | {"account": status["account"] | odd} for odd in ({"acct": "a @b"}, {"id": str(world.bot_id)})
    ]
    page = [None, {"id": "newest"}, good | {"type": "favourite"}, good | {"created_at": "soon"}, good]
    world.canned[MENTIONS] = [answer(page + [good | {"status": odd} for odd in odd_statuses]), answer([])]
    heard, cursor = await network.fetch("1", 0)
    assert (texts(heard), cursor) == (["cat"], "newest")


async def test_a_garbled_answer_is_tried_again(world, network):
    calls = {
        ACCOUNT: network.sign_in,
        MENTIONS: lambda: network.fetch("1", 0),
        STATUSES: lambda: network.publish(BOARD),
    }
    for path, call in calls.items():
        for garbled in (web.Response(text="<html>"), answer({"id": None}), answer(7)):
            world.canned[path] = [garbled]
            with pytest.raises(Later, match="garbled"):
                await call()


@pytest.mark.parametrize(
    ("status", "error", "raised", "saying"),
    [
        (403, "This action is outside the authorized scopes", PlatformError, "lacks a scope"),
        (403, "Your login is currently disabled", PlatformError, "disabled"),
        (422, "This method requires an authenticated user", PlatformError, "refused the token"),
        (403, "", Later, "403"),
        (301, "", Later, "redirects"),
        (404, "", Rejected, "does not answer as a Mastodon server"),
    ],
)
async def test_a_refusal_says_what_is_wrong(world, network, status, error, raised, saying):
    world.canned[ACCOUNT] = [answer({"error": error}, status)]
    with pytest.raises(raised, match=saying):
        await network.sign_in()


async def test_an_answer_is_never_more_public_than_the_play(bot, world):
    board = await bot.deal()
    words = {"public": "cat", "unlisted": "dog", "private": "train", "direct": "notify"}
    plays = [await world.say("ann", word, visibility=visibility) for visibility, word in words.items()]
    await bot.poll()
    answers = {str(status.in_reply_to_id): status.visibility for status in world.statuses()}
    assert [answers[play] for play in plays] == ["unlisted", "unlisted", "direct", "direct"]
    assert [status.visibility for status in world.statuses() if str(status.id) == board.id] == ["public"]


async def test_a_private_thread_stays_private_and_addressed(world, network):
    await world.say("ann", "stats", visibility="private")
    (heard,), _ = await network.fetch(None, 0)
    first = await network.publish(Draft("1", "one", reply_to=heard.ref, to=heard.author))
    await network.publish(Draft("2", "two", reply_to=first, to=heard.author))
    assert [(post.private_to, post.text) for post in await world.published()] == [("ann", "one"), ("ann", "two")]


async def test_handles_are_written_in_full_and_scores_mention_nobody(bot, world):
    far = "ann@" + "very-" * 12 + "far.example"
    await bot.deal()
    await world.say(far, "cat")
    await world.say("ann", "train")
    await bot.poll()
    assert [status.text.split()[0] for status in world.statuses() if status.in_reply_to_id] == [f"@{far}", "@ann"]
    (scores,) = await bot.poll(after=500)
    assert "ann: 2 points" in scores.text
    assert " @" not in " ".join(["", *scores.text.split()])


async def test_a_reminder_answers_the_request_unless_that_is_deleted(bot, world):
    kept, deleted = [await world.say(name, "NOTIFY", private=True) for name in ("ann", "bob")]
    await bot.poll()
    await asyncio.to_thread(world.player("bob").status_delete, deleted)
    reminders = await bot.poll(after=NOON + 2 * HOUR - 595 - bot.clock.time)
    assert {post.private_to: post.reply_to for post in reminders} == {"ann": kept, "bob": None}


async def test_a_public_answer_to_a_deleted_post_is_dropped(world, network):
    world.canned[STATUSES] = [answer({"error": "Record not found"}, 404)]
    with pytest.raises(Rejected):
        await network.publish(Draft("1", "cat", reply_to="5 public ann", to=User("5", "ann")))
    assert await world.published() == []


async def test_an_edited_post_is_read_as_first_sent_or_else_as_late(world, network):
    play, sent_at = await world.say("ann", "cat"), world.clock.time
    world.clock.time += 600
    await world.edit("ann", play, "straight")
    (heard,), _ = await network.fetch(None, 0)
    assert (heard.id, heard.text, heard.sent_at) == (play, "cat", sent_at)
    world.canned[f"{STATUSES}/{play}/history"] = [answer({}, 404)]
    (heard,), _ = await network.fetch(None, 0)
    assert (heard.id, heard.text, heard.sent_at) == (play, "straight", sent_at + 600)


async def test_a_post_shows_once_even_after_its_idempotency_key_has_lapsed(world, network):
    world.fail(502, writing=True, after_effect=True)
    with pytest.raises(Later):
        await network.publish(Draft("1", "Scores:\nann@far.example: 3 & more"))
    world.clock.time += 2 * HOUR
    ref = await network.publish(Draft("1", "Scores:\nann@far.example: 3 & more"))
    assert [post.id for post in await world.published()] == [ref.split()[0]]


async def test_an_older_post_with_the_same_text_is_not_taken_for_this_one(world, network):
    await network.publish(Draft("1", "Soon"))
    world.clock.time += 6 * HOUR
    world.fail(503, writing=True)
    with pytest.raises(Later):
        await network.publish(Draft("2", "Soon"))
    await network.publish(Draft("2", "Soon"))
    assert len(await world.published()) == 2


async def test_the_length_limit_is_the_servers_and_includes_the_mention(world, network):
    ann = User("5", "ann@far.example")
    assert [network.fits(Draft("", "Ａ" * size, to=ann)) for size in (495, 496)] == [True, False]
    world.canned["/api/v2/instance"] = [answer({}, 404)]
    world.canned["/api/v1/instance"] = [answer({"configuration": {"statuses": {"max_characters": 900}}})]
    await network.sign_in()
    assert [network.fits(Draft("", "a" * size)) for size in (900, 901)] == [True, False]


@pytest.mark.parametrize(("unready", "attached"), [(1, True), (2, False)])
async def test_a_picture_is_waited_for_but_not_for_ever(world, network, monkeypatch, unready, attached):
    monkeypatch.setattr(outbox, "_MEDIA_WAITS", (0, 0))
    media_id = await network._outbox._upload(BOARD.picture, BOARD.alt_text(network.hall))
    world.canned["/api/v2/media"] = [answer({"id": media_id, "url": None}, 202)]
    world.canned[f"/api/v1/media/{media_id}"] = [answer({"id": media_id}, 206) for _ in range(unready)]
    await network.publish(BOARD)
    (post,) = await world.published()
    assert post.alt_text == ("A 2 by 2 letter grid. Row 1: A B. Row 2: C Qu." if attached else None)


@pytest.mark.parametrize("status", [422, 500])
async def test_a_board_goes_out_when_its_picture_fails(world, network, logs, status):
    world.canned["/api/v2/media"] = [answer({}, status)]
    await network.publish(BOARD)
    assert [(post.text, post.alt_text) for post in await world.published()] == [("A board", None)]
    assert logs[-1]["event"] == "A board goes without its picture"


async def test_headers_correct_the_budgets(world, network):
    world.status_limit.spend(280)
    await network.publish(Draft("1", "Hello"))
    world.request_limit.spend(100)
    await network.fetch(None, 0)
    left = {kind: budget.left for kind, budget in network.budgets.items()}
    assert left == {Action.POST: 19, Action.PRIVATE_MESSAGE: 19, Action.FAVOURITE: 200 - len(world.requests)}
    world.canned[STATUSES] = [answer({"id": "5"}, headers=limit_headers(1, 0) | {"X-RateLimit-Reset": "nan"})]
    await network.publish(Draft("2", "Hello"))
    assert network.budgets[Action.POST].left == 19
    world.clock.time += 3 * HOUR
    assert network.budgets[Action.POST].left == 300


async def test_findings(world, network):
    assert await network.findings() == []
    world.tamper[APPLICATION] = lambda app: app | {"scopes": ["read", "write:statuses"]}
    world.tamper[ACCOUNT] = lambda account: account | {"bot": False, "locked": True}
    world.tamper["/api/v2/notifications/policy"] = lambda policy: policy | {"for_new_accounts": "drop"}
    await network.sign_in()
    expected = ["lacks write:media, write:favourites.", "not marked as automated", "approves", "plays can be lost"]
    assert all(part in line for part, line in zip(expected, await network.findings(), strict=True))
    world.canned[APPLICATION] = [answer({"name": "An older server's application"})]
    assert "does not tell the token's scopes" in (await network.findings())[0]
    assert {request.method for request in world.requests} == {"GET"}
