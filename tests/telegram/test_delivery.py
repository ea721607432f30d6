"""Limits, outages, restarts, and groups that change."""

import logging

import pytest
from aiohttp import web

from tests.platforms.driving import until
from tests.telegram.standin import ME, TOKEN, Refusal
from wordhall.api import PlatformError, Post, Room, view
from wordhall.cli.check import online_findings
from wordhall.cli.config import Config
from wordhall.platforms.telegram import outbox


async def test_a_busy_group_gets_twenty_messages_a_minute_and_scramble_goes_on(unstarted, world, open_group, alice):
    bot = await unstarted.start(scramble=[open_group.id])
    players = [world.user(f"p{number}") for number in range(25)]
    for player in players:
        world.say(player, open_group, "/balance")
    await bot.settle()
    assert len(open_group.said) == 18
    (game,) = await bot.matches("scramble")
    assert game.round.word in (await bot.ask(alice, open_group, game.round.word)).lower()
    await bot.wait(62)
    assert open_group.shown.count("Unscramble --->") == 2
    assert all(player["first_name"] in open_group.shown for player in players)


async def test_a_chat_is_paced(unstarted, monkeypatch):
    monkeypatch.setattr(outbox, "IN_A_CHAT", (2, 0.001))
    await unstarted.launch()
    post = Post(1, "telegram", Room("telegram", "-5", "1", "", ""))
    waits = [unstarted.platform._outbox.spend(post) for _ in range(3)]
    assert [wait > 0 for wait in waits] == [False, False, True]


async def test_retry_after_is_obeyed_in_that_chat_alone_and_no_part_is_repeated(bot, world, open_group, group, alice):
    room = Room("telegram", str(open_group.id), "1", "", "")
    send = world._sendMessage

    def limited_after_one(**given):
        world._sendMessage = send
        world.faults["sendMessage"] = [Refusal(429, "Too Many Requests: retry after 30", retry_after=30)]
        return send(**given)

    world._sendMessage = limited_after_one
    await bot.after(bot.platform.deliver(Post(1, "telegram", room, view=view("a" * 4000 + "b" * 4000))))
    await bot.wait(29)
    assert await bot.ask(alice, group, "/balance")
    assert open_group.shown == "a" * 4000
    await bot.wait(1)
    assert open_group.shown == "a" * 4000 + "\n" + "b" * 4000


async def test_an_unchanged_board_is_no_error(bot, open_group, logs):
    for number in (1, 2):
        room = Room("telegram", str(open_group.id), "1", "", "")
        await bot.after(bot.platform.deliver(Post(number, "telegram", room, view=view("same"), slot="board")))
    assert open_group.shown == "same"
    assert [entry for entry in logs if entry["log_level"] == "warning"] == []


@pytest.mark.parametrize("cursor", ["kept", "lost"])
async def test_updates_that_come_again_after_a_crash_count_once(bot, world, open_group, alice, cursor):
    await bot.wordle(alice, open_group)
    world.say(alice, open_group, "crane")
    unconfirmed = list(world.updates)
    await bot.settle()
    if cursor == "lost":
        await bot.platform.hall.remember(f"offset {ME['id']}", None)
    await bot.stop()
    world.updates = unconfirmed
    await bot.start()
    assert await bot.guesses() == [["crane"]]
    assert [said.text for said in open_group.said[1:] if "I'm back" not in said.text] == []


async def test_an_update_is_confirmed_only_once_it_is_committed(bot, world, open_group, alice, monkeypatch):
    await bot.wordle(alice, open_group)
    commit, unconfirmed = bot.engine._committer.process, []

    def watched(work):
        committed = commit(work)
        if any(getattr(arrival.event, "text", "") == "crane" for arrival in work.arrivals):
            unconfirmed.extend(update["message"]["text"] for update in world.updates)
        return committed

    monkeypatch.setattr(bot.engine._committer, "process", watched)
    await bot.say(alice, open_group, "crane")
    assert (unconfirmed, world.updates) == (["crane"], [])


async def test_after_downtime_only_recent_updates_are_played(bot, world, open_group, alice, bob):
    await bot.say(alice, open_group, "/help")
    await bot.stop()
    world.say(alice, open_group, "/wordshrink")
    world.press(alice, open_group.said[-1], "Botgle")
    bot.clock.time += 3600
    world.say(bob, open_group, "/wordtwist")
    await bot.start()
    assert [len(await bot.matches(kind)) for kind in ("wordshrink", "botgle", "wordtwist")] == [0, 0, 1]


async def test_scores_settings_and_games_follow_a_group_that_becomes_a_supergroup(bot, world, admin, alice):
    old, world.privacy = world.group("Small", "group"), False
    old.status[admin["id"]] = "creator"
    await bot.say(admin, old, "/economy_on")
    await bot.say(alice, old, "/balance")
    await bot.say(admin, old, "/give alice 77")
    await bot.say(admin, old, "/set_prefix ?")
    await bot.wordle(alice, old)
    await bot.after(new := world.upgrade(old, admin))
    await bot.stop()
    await bot.start()
    assert "77" in await bot.ask(alice, new, "?balance")
    assert "Solved in 1" in await bot.ask(alice, new, "those")


async def test_a_move_that_was_missed_is_learnt_from_a_refusal(unstarted, world, admin):
    old = world.group("Small", "group")
    bot = await unstarted.start(scramble=[old.id])
    new = world.upgrade(old, admin, announced=False)
    await bot.wait(20)
    await bot.wait(1)
    assert "Clue: " in new.shown


@pytest.mark.parametrize("status", ["kicked", "restricted"])
async def test_games_pause_where_the_bot_cannot_post(bot, world, group, alice, status):
    await bot.say(alice, group, "/worddle")
    await bot.after(world.set_status(group, ME, status))
    await bot.stop()
    await bot.start()
    calls = len(world.calls)
    await bot.wait(600)
    assert (len(await bot.matches("worddle")), world.calls[calls:]) == (1, [])
    await bot.after(world.set_status(group, ME, "member"))
    assert "I was away too long" in group.said[-1].text


async def test_a_closed_topic_pauses_and_a_deleted_one_ends(unstarted, world, open_group, admin):
    topic = world.topic(open_group, "Games")
    bot = await unstarted.start(scramble=[f"{open_group.id}/{topic}", -77])
    open_group.closed_topics.add(topic)
    await bot.wait(20)
    await bot.wait(300)
    open_group.closed_topics.clear()
    await bot.say(admin, open_group, "", topic=topic, forum_topic_reopened={})
    await bot.wait(30)
    assert len(open_group.said) > 1
    del open_group.topics[topic]
    await bot.wait(60)
    assert await bot.matches("scramble") == []


async def test_a_post_for_somebody_who_blocked_the_bot_waits_ten_minutes(bot, world, open_group, alice):
    await bot.after(world.set_status(world.private(alice), ME, "kicked"))
    assert "tap Start" in await bot.ask(alice, open_group, "/mydata")
    calls = len(world.calls)
    await bot.wait(599)
    assert bot.engine.unsent
    await bot.wait(1)
    assert (bot.engine.unsent, world.calls[calls:]) == (set(), [])


async def test_an_outage_is_outlasted_and_its_error_page_leaks_no_token(unstarted, world, group, alice, logs, caplog):
    caplog.set_level(logging.DEBUG, "telegram")
    world.faults["getMe"] = [lambda request: web.Response(status=502, text=f"No route to {request.path}")]
    world.faults["getUpdates"] = [Refusal(409, "Conflict: terminated by other getUpdates request")]
    bot = await unstarted.start()
    assert await bot.ask(alice, group, "/balance")
    first, second = (entry["why"] for entry in logs if entry["event"] == "not connected")
    assert ("No route" in first, "another program is using this token" in second) == (True, True)
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(("fault", "advice"), [("token", "@BotFather"), ("webhook", "deleteWebhook")])
async def test_what_the_operator_must_mend_stops_the_connection(unstarted, world, database, fault, advice):
    config = Config.model_validate({"database": database, "telegram": {"token": TOKEN, "api_url": world.url}})
    signed_in, warning = await online_findings(config, world.clock)
    assert signed_in.endswith("@HallBot; add it to a group with https://t.me/HallBot?startgroup=play")
    assert "/setprivacy" in warning
    setattr(world, fault, "another")
    (failed,) = await online_findings(config, world.clock)
    await unstarted.launch()
    await until(unstarted.running.done)
    assert isinstance(error := unstarted.running.exception(), PlatformError)
    assert failed == f"Failed: telegram: {error}"
    assert advice in failed
    assert TOKEN not in failed
