"""X lets a bot message only those who have messaged it. The stand-in fails any test that does otherwise."""

import pytest

from tests.feed.conftest import running_bot
from tests.feed.x.world import GROUP
from tests.kit import DAY, HOUR, NOON
from wordhall.api import Post, User, view


@pytest.fixture
async def bot(database, logs):
    async with running_bot("x", database, logs) as bot:
        yield bot


async def reminded(bot):
    """Who is told of the next game, ten minutes before it."""
    wait = (NOON + 2 * HOUR - 595 - bot.clock.time) % (6 * HOUR) or 6 * HOUR
    # In two steps, so that the game before is over by then.
    posts = await bot.poll(after=wait - 60) + await bot.poll(after=60)
    return [post.private_to for post in posts if post.private_to]


async def subscribe_as_in_the_first_release(bot, player, *, private):
    """It noted the request, and not whether it was private."""
    asked = await bot.world.say(player, "notify", private=private)
    await bot.poll(after=120)
    await bot.platform.hall.remember(f"wrote {bot.world.user(player)}", None)
    await bot.platform.hall.remember(f"subscribed {bot.world.user(player)}", asked)


@pytest.mark.parametrize("keyword", ["NOTIFY", "WARN"])
async def test_a_public_request_is_told_to_write_first(bot, keyword):
    asked = await bot.world.say("bob", keyword.title())
    await bot.platform.read()
    await bot.restart()
    (reply,) = await bot.poll()
    assert (reply.reply_to, reply.text) == (
        asked,
        f"bob: I may only message people who have messaged me. Send me {keyword} in private to start your reminders.",
    )
    assert await reminded(bot) + await bot.poll(after=540) == []
    assert not {"message", "conversation"} & set(bot.world.calls)


async def test_reminders_start_with_any_private_message_and_outlast_xs_memory_of_it(bot):
    await bot.world.say("bob", "notify")
    await bot.poll()
    await bot.world.say("bob", "hello", private=True)
    await bot.poll(after=120)
    assert await reminded(bot) == ["bob"]
    await bot.restart(after=40 * DAY + HOUR)
    await bot.poll()
    assert await reminded(bot) == ["bob"]
    await bot.world.say("bob", "stop")
    await bot.poll()
    assert await reminded(bot) == []


async def test_a_group_chat_is_not_a_message_to_the_bot(bot):
    await bot.world.say("bob", "notify")
    await bot.poll()
    await bot.world.say("bob", "notify", private=True)
    bot.world.messages[-1].to = GROUP
    assert await bot.poll(after=120) == []
    assert await reminded(bot) == []


async def test_no_other_private_post_reaches_a_stranger_or_spends_the_budget(bot):
    await bot.world.say("alice", "hello", private=True)
    await bot.poll(after=120)
    for number, name in enumerate(["bob"] * 20 + ["alice"], 9000):
        user = User(bot.world.user(name), name)
        bot.platform.deliver(Post(number, bot.connection, None, user, private=True, view=view("A secret")))
    assert [(post.private_to, post.text) for post in await bot.poll()] == [("alice", "A secret")]


async def test_earlier_subscribers_are_looked_up_once(bot, logs):
    await subscribe_as_in_the_first_release(bot, "alice", private=True)
    await subscribe_as_in_the_first_release(bot, "bob", private=False)
    for name in ("alice", "bob") * 8:
        bot.world.sent_earlier(name, "Botgle starts in 10 minutes")
    assert await reminded(bot) == ["alice"]
    looks = bot.world.calls.count("conversation")
    await bot.restart()
    await bot.poll()
    assert await reminded(bot) == ["alice"]
    assert bot.world.calls.count("conversation") == looks == 4
    assert [entry["to"] for entry in logs if "no reminders" in entry["event"]] == [bot.world.user("bob")]
    await bot.world.say("bob", "hello", private=True)
    await bot.poll(after=120)
    assert sorted(await reminded(bot)) == ["alice", "bob"]


@pytest.mark.parametrize("status", [403, 429, 503])
async def test_a_failed_look_up_costs_nobody_their_subscription(bot, status):
    await subscribe_as_in_the_first_release(bot, "alice", private=True)
    bot.world.plan("conversation", status)
    assert await reminded(bot) == []
    assert await reminded(bot) == ["alice"]
