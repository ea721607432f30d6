"""What must hold on every network."""

import re

import pytest

from tests.kit import DAY, HOUR, NOON
from wordhall.api import PlatformError
from wordhall.cli.check import online_findings


def scores_in(posts):
    return re.findall(r"(?m)^([a-z]+\d*)\S*: (\d+) points?$", "\n".join(post.text for post in posts))


def replies_to(play, posts):
    return [post.text.partition("took ")[2] for post in posts if post.reply_to == play]


async def say(bot, player, text, /, **how):
    bot.clock.time += 1
    return await bot.world.say(player, text, **how)


async def test_a_whole_game_with_three_players(bot):
    board = await bot.deal()
    assert re.match(r"TIME FOR BOGGLE:\n([Ａ-ｚ ]+\n){4}", board.text)
    assert board.alt_text.startswith("A 4 by 4 letter grid.")
    assert await bot.poll(after=HOUR) == []

    first = await say(bot, "alice", "cat, TRAIN and zebra")
    second = await say(bot, "bob", "cat\nstraight")
    nothing_new = await say(bot, "carol", "train")
    posts = await bot.poll()
    assert replies_to(first, posts) == ["cat, train for 3 points."]
    assert replies_to(second, posts) == ["straight for 11 points."]
    assert replies_to(nothing_new, posts) == []
    assert ["8 minutes left" in post.text for post in posts] == [True, False, False]
    assert sorted(await bot.world.favourited()) == sorted([first, second])

    (warning,) = await bot.poll(after=304)
    assert "Ｓ Ｔ Ｒ Ａ" in warning.text
    bot.clock.time += 170
    await say(bot, "carol", "dog")
    bot.clock.time += 10
    await say(bot, "alice", "string")
    posts = await bot.poll(after=30)
    assert scores_in(posts) == [("bob", "11"), ("alice", "3"), ("carol", "1")]
    assert "at 20:00 UTC" in "".join(post.text for post in posts)
    assert await bot.poll() == []

    await say(bot, "bob", "season")
    assert "Most wins" in (await bot.poll())[0].text
    assert "season of March 2027 is over" in "".join(post.text for post in await bot.poll(after=31 * DAY))


async def test_a_reply_names_the_player_once(bot):
    await bot.deal()
    asked = [await say(bot, "alice", text) for text in ("cat", "stats")]
    replies = [post.text for post in await bot.poll() if post.reply_to in asked]
    # The others open with a mention, which `published` leaves out. X does not show its own.
    name = "alice " if bot.world.table == "x" else ""
    assert replies[0] == f"{name}took cat for 1 point."
    assert replies[1].startswith(f"{name}at Botgle: ")


async def test_handles_links_hashtags_and_bots_are_not_played(bot):
    await bot.deal()
    await say(bot, "train", "hello")
    await say(bot, "robot", "string", bot=True)
    play = await say(bot, "alice", "@train #dog https://example.org/quit cat")
    posts = await bot.poll()
    assert replies_to(play, posts) == ["cat for 1 point."]
    assert len(posts) == 2


async def test_250_mentions_are_paged_through_in_order(bot):
    await bot.deal()
    plays = [
        await say(bot, f"p{number % 5}", {3: "cat", 130: "cat dog", 249: "dog train"}.get(number, "zebra"))
        for number in range(250)
    ]
    posts = await bot.poll()
    assert [replies_to(plays[number], posts) for number in (3, 130, 249)] == [
        ["cat for 1 point."],
        ["dog for 1 point."],
        ["train for 2 points."],
    ]
    assert await bot.poll() == []


async def test_scores_that_do_not_fit_are_a_thread(bot):
    await bot.deal()
    for number in range(30):
        await say(bot, f"player{number}", "cat")
    await bot.poll()
    posts = await bot.poll(after=500)
    assert len(posts) > 1
    assert [post.reply_to for post in posts] == [None, *(post.id for post in posts[:-1])]
    assert len(scores_in(posts)) == 30


@pytest.mark.parametrize(("status", "after_effect"), [(429, False), (503, False), (502, True)])
async def test_a_failed_post_backs_off_and_shows_once(bot, status, after_effect):
    await bot.deal()
    await say(bot, "alice", "cat")
    await bot.poll()
    play = await say(bot, "bob", "dog")
    bot.world.fail(status, writing=True, after_effect=after_effect)
    posts = await bot.poll() + await bot.poll(after=30 if status == 429 else 1)
    assert len(posts) == after_effect
    assert replies_to(play, posts + await bot.poll(after=60)) == ["dog for 1 point."]


@pytest.mark.parametrize("status", [429, 500])
async def test_the_deadline_waits_for_plays_that_could_not_be_read(bot, status):
    await bot.deal()
    await say(bot, "alice", "cat")
    await bot.poll()
    await say(bot, "bob", "train")
    bot.world.fail(status, writing=False)
    assert await bot.poll(after=500) == []
    assert scores_in(await bot.poll(after=61)) == [("bob", "2"), ("alice", "1")]


async def test_an_expired_token_is_renewed_and_kept(bot):
    bot.world.expire_token()
    await bot.deal()
    await bot.restart()
    bot.world.expire_token()
    play = await say(bot, "alice", "cat")
    assert replies_to(play, await bot.poll()) == ["cat for 1 point."]


async def test_a_revoked_token_is_one_clear_line(bot):
    bot.world.revoke_token()
    with pytest.raises(PlatformError) as refusal:
        await bot.poll()
    assert re.fullmatch(r".*(token|password).*", str(refusal.value))
    assert not any(secret in str(refusal.value) for secret in bot.world.secrets)


@pytest.mark.parametrize("sent", [False, True])
async def test_a_kill_between_commit_and_send_or_just_after_answers_once(bot, sent):
    await bot.deal()
    play = await say(bot, "alice", "cat")
    await bot.platform.read()
    if sent:
        remember = bot.platform.hall.remember

        async def not_what_was_sent(key, value, **how):
            if not key.startswith("sent "):
                await remember(key, value, **how)

        bot.platform.hall.done, bot.platform.hall.remember = lambda post: None, not_what_was_sent
        await bot.platform.write()
    await bot.restart(after=20)
    await bot.poll()
    posts = await bot.world.published()
    assert replies_to(play, posts) == ["cat for 1 point."]
    assert len(posts) == 3
    assert await bot.world.favourited() == [play]


async def test_after_an_outage_missed_plays_count_and_missed_games_are_skipped(bot):
    await bot.deal()
    await say(bot, "alice", "cat")
    await bot.poll()
    await say(bot, "bob", "train")
    await bot.restart(after=DAY + HOUR)
    posts = await bot.poll()
    assert scores_in(posts) == [("bob", "2"), ("alice", "1")]
    assert not any("BOGGLE" in post.text for post in posts)


async def test_reminders_by_private_message_and_by_mention(bot):
    await say(bot, "bob", "hello", private=True)  # X wants that first
    await bot.poll(after=120)
    await say(bot, "alice", "NOTIFY", private=True)
    asked = await say(bot, "bob", "Warn")
    confirmations = await bot.poll(after=120)
    assert sorted((post.private_to or "", post.reply_to == asked) for post in confirmations) == [
        ("", True),
        ("alice", False),
    ]
    (reminder,) = await bot.poll(after=NOON + 2 * HOUR - 595 - bot.clock.time)
    assert (reminder.private_to, "in 10 minutes" in reminder.text) == ("alice", True)
    (reminder,) = await bot.poll(after=540)
    assert (reminder.private_to, "in 1 minute" in reminder.text) == ("bob", True)
    await say(bot, "alice", "stop", private=True)
    assert "No more" in "".join(post.text for post in await bot.poll(after=120))
    # Too late to be of use to Bob, and Alice has left.
    assert await bot.poll(after=NOON + 8 * HOUR - 10 - bot.clock.time) == []


@pytest.mark.parametrize("typed", ["«Notify» 🔔 :D", "Botgle: not ify."])
async def test_a_keyword_is_read_as_a_phone_types_it(bot, typed):
    await say(bot, "alice", typed, private=True)
    (confirmation,) = await bot.poll(after=120)
    assert (confirmation.private_to, "10 minutes" in confirmation.text) == ("alice", True)


async def test_a_short_budget_goes_to_boards_and_scores(bot):
    await bot.deal()
    for budget in bot.platform.network.budgets.values():
        budget.correct(limit=100, left=5, until=bot.clock.time + 250)
        budget.correct = lambda **told: None
    await say(bot, "alice", "cat")
    (clock,) = await bot.poll()
    assert "The clock is running" in clock.text
    assert "took cat" in "".join(post.text for post in await bot.poll(after=250))


async def test_check_online_signs_in_and_posts_nothing(bot):
    await bot.stop()
    lines = await online_findings(bot.config, bot.clock)
    await bot.start()
    assert lines[0].startswith(f"{bot.connection}: signed in as ")
    assert await bot.world.published() == []


async def test_an_account_may_have_a_language_of_its_own(bot):
    await bot.stop()
    table = {"test": bot.world.settings | {"language": "es"}}
    bot.config = type(bot.config).model_validate({"database": bot.config.database, bot.world.table: table})
    await bot.start()
    await bot.poll()
    board = await bot.deal()
    assert "BOGGLE" in board.text
    assert "TIME FOR" not in board.text
    assert "Fila 1: " in board.alt_text
    play = await say(bot, "alice", "¡Tira! train")
    (reply,) = [post.text for post in await bot.poll() if post.reply_to == play]
    assert "tira" in reply
    assert "train" not in reply
