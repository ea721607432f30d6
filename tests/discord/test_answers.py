"""Answers to interactions: `/help`, follow-ups, and their own route."""

import asyncio
import re

import aiohttp
import discord

from tests.discord.bot import said, shown
from tests.discord.test_commands import runnable
from tests.platforms.driving import until


async def test_help_is_private_and_teaches_commands_that_exist(bot, world, general, admin, alice):
    (overview,) = (await bot.slash(alice, general, "help")).answers
    assert overview.only_for is alice
    assert all(part in overview.text for part in ("`/wordle play`", "/guess"))
    assert not any(part in overview.text for part in ("`!", "/give", "/setup"))
    assert "/setup" in (await bot.slash(admin, general, "help")).text
    names = dict(runnable(world.rest.commands))
    for topic in (*(game.name for game in bot.platform.hall.games), "set", "/economy show", "forgetme"):
        taught = re.findall(
            r"`/([-a-z0-9 ]+?)(?: [<\[]|`)", (await bot.slash(admin, general, "help", topic=topic)).text
        )
        assert taught, topic
        assert set(taught) <= names.keys()
    assert said(general) == []
    await bot.press(alice, overview, "Wordle")
    assert "for alice" in shown(general)


async def test_answers_do_not_wait_for_the_channels_messages(bot, world, general, alice, bob):
    world.rest.stalls[general.id] = released = asyncio.Event()
    for _ in range(3):
        world.say(alice, general, "!wordle stats")
    await until(lambda: len(bot.engine.unsent) == 3)
    events = [world.slash(user, general, name) for user in (alice, bob) for name in ("help", "wordle stats")]
    await until(lambda: all(event.text for event in events))
    assert len(bot.engine.unsent) >= 3
    await bot.after(released.set())


async def test_a_second_post_is_a_follow_up_and_as_private_as_the_first(bot, world, general, alice):
    await bot.wordle(alice, general)
    board, word = (await bot.slash(alice, general, "guess", words="give up")).answers
    assert ("Given up" in board.text, "THOSE" in word.text) == (True, True)
    assert board.only_for is word.only_for is alice
    assert [call.method for call in world.rest.calls if "/webhooks/" in call.path][-2:] == ["PATCH", "POST"]


async def test_a_long_answer_goes_on_and_a_failure_repeats_no_part(bot, world, general, admin, monkeypatch):
    def fails_once(*args, **kwargs):
        monkeypatch.setattr(discord.Webhook, "send", send)
        raise aiohttp.ClientConnectionError

    for _ in range(15):
        world.say(admin, general, "!rooms only" + f" {'_' * 60}" * 3)
    await bot.settle()
    send = discord.Webhook.send
    monkeypatch.setattr(discord.Webhook, "send", fails_once)
    event = await bot.slash(admin, general, "audit")
    assert [message.only_for for message in event.answers] == [admin, admin]
    assert event.text.count("rooms only") == 15


async def test_a_private_chat_that_cannot_be_opened_yet_is_tried_again(bot, world, general, alice, bob):
    alice.refuses_private = 40003
    event = world.slash(alice, general, "worddle play")
    world.say(alice, general, "!mydata")
    await until(lambda: 40003 in [call.code for call in world.rest.calls])
    world.say(bob, general, "!mydata")
    await until(lambda: event.acknowledged and not bot.platform._interactions and "bob" in shown(general))
    assert "`/help" in (await answered(world.slash(alice, general, "help"))).text
    alice.refuses_private = 0
    await bot.settle()
    assert all("What I keep about you" in shown(user.private) for user in (alice, bob))
    assert "can't message you" not in shown(general)


async def answered(event):
    await until(lambda: event.text)
    return event
