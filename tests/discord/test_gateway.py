import asyncio

import pytest

from tests.discord.bot import said, shown
from tests.discord.standin.gateway import CONTENT, MEMBERS, PRESENCES
from tests.platforms.driving import until
from wordhall.api import PlatformError


async def test_only_the_content_intent_is_privileged(bot, world):
    (identify,) = world.gateway.identifies
    assert identify["intents"] & (CONTENT | MEMBERS | PRESENCES) == CONTENT


@pytest.mark.parametrize("shards", [1, 2])
async def test_a_refused_intent_is_explained_once_and_done_without(unstarted, world, general, alice, logs, shards):
    world.gateway.privileged, world.gateway.least_shards = 0, shards
    bot = await unstarted.start()
    assert len([entry for entry in logs if "Message Content Intent" in entry["event"]]) == 1
    assert await bot.ask(alice, general, "!help") == ""
    assert "/help" in await bot.ask(alice, general, f"{world.bot.mention} help")
    assert "/guess" in (await bot.wordle(alice, general)).text


async def test_a_wrong_token_is_tried_once(unstarted, world):
    with pytest.raises(PlatformError, match="refused the token"):
        await unstarted.start(token="wrong.wrong.wrong")
    assert [call.status for call in world.rest.calls] == [401]


async def test_a_token_reset_while_running_ends_the_connection(bot, world):
    world.token = "reset"
    world.gateway.interrupt()
    with pytest.raises(PlatformError, match="refused the token"):
        await asyncio.wait_for(bot.running, 20)


async def test_too_few_shards_is_a_clear_error(unstarted, world):
    world.gateway.least_shards = 2
    with pytest.raises(PlatformError, match="raise shard_count"):
        await unstarted.start(shard_count=1)


async def test_moves_made_during_a_reconnect_are_replayed_once(bot, world, general, alice):
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "geese")
    world.gateway.interrupt()
    world.say(alice, general, "chose")
    await bot.say(alice, general, "those")
    assert (world.gateway.resumes, len(world.gateway.identifies)) == (1, 1)
    assert said(general) == [board]
    assert "Solved in 3" in board.text


async def test_a_game_survives_a_session_that_cannot_be_resumed(bot, world, general, alice, logs):
    board = await bot.wordle(alice, general)
    world.gateway.interrupt(resumable=False)
    await until(lambda: [entry["event"] for entry in logs].count("online") == 2)
    await bot.say(alice, general, "those")
    assert len(world.gateway.identifies) == 2
    assert "Solved in 1" in board.text


@pytest.mark.parametrize("named_gateway", [True, False])
async def test_as_many_shards_as_discord_asks_for(unstarted, world, general, alice, named_gateway):
    world.gateway.least_shards = 2
    far = world.guild("Riddlers", shard=1)
    bot = await unstarted.start(gateway_url=world.gateway_url if named_gateway else None)
    assert [identify["shard"] for identify in world.gateway.identifies] == [[0, 2], [1, 2]]
    assert await bot.ask(alice, general, "!help")
    board = await bot.wordle(alice, far)
    await bot.say(alice, alice.private, "those")
    assert "Solved in 1" in board.text


async def test_a_process_runs_only_its_own_shards(unstarted, world, general, alice):
    far = world.guild("Riddlers", shard=1)
    bot = await unstarted.start(shard_ids=[1], shard_count=2, scramble=[int(general.id), int(far.id)])
    assert [identify["shard"] for identify in world.gateway.identifies] == [[1, 2]]
    assert "Unscramble" in shown(far)
    assert await bot.ask(alice, general, "!help") == shown(general) == ""
    assert world.rest.commands == {}, "shard 0 registers them"


async def test_a_crash_loop_backs_off_before_it_logs_in(unstarted, world, logs):
    world.gateway.least_shards = 2
    for _ in range(10):
        with pytest.raises(PlatformError):
            await unstarted.start(shard_count=1)
        await unstarted.stop()
    await unstarted.launch(shard_count=1)
    await until(lambda: any("waits to log in" in entry["event"] for entry in logs))
    assert len(world.gateway.identifies) == 10


async def test_a_long_outage_costs_no_wordle(bot, world, general, alice, monkeypatch):
    monkeypatch.setattr("wordhall.platforms.discord.outages.GRACE_SECONDS", 0)
    board = await bot.wordle(alice, general)
    world.gateway.reachable.clear()
    world.gateway.interrupt()
    await until(lambda: world.gateway.connections == 2)
    await bot.engine.fast_forward(600)
    await bot.after(world.gateway.reachable.set())
    assert "your Wordle is still on" in shown(general)
    await bot.say(alice, general, "those")
    assert "Solved in 1" in board.text


@pytest.mark.parametrize("resumable", [True, False])
@pytest.mark.parametrize(("lost", "near_goes_on"), [(1, True), (0, False), (None, False)])
async def test_a_lost_shard_pauses_its_own_servers_and_shard_0_the_games_that_hear_private_messages(
    unstarted, world, general, alice, bob, monkeypatch, lost, near_goes_on, resumable
):
    monkeypatch.setattr("wordhall.platforms.discord.outages.GRACE_SECONDS", 0)
    world.gateway.least_shards = 2
    far = world.guild("Riddlers", shard=1)
    bot = await unstarted.start()
    near_board, far_board = await bot.wordle(alice, general), await bot.wordle(bob, far)
    world.gateway.reachable.clear()
    world.gateway.interrupt(shard=lost, resumable=resumable)
    await until(lambda: world.gateway.connections > 2)
    await bot.engine.fast_forward(600)
    world.gateway.reachable.set()
    await until(lambda: "your Wordle is still on" in shown(far))
    await bot.say(bob, far, "those")
    assert "Solved in 1" in far_board.text
    assert shown(far).count("your Wordle is still on") == 1
    assert ("Out of time" in near_board.text) == near_goes_on


async def test_a_server_that_discord_loses_is_paused_until_it_is_back(bot, world, general, alice):
    board, guild = await bot.wordle(alice, general), general.guild
    await bot.after(world.gateway.dispatch("GUILD_DELETE", {"id": guild.id, "unavailable": True}, guild))
    await bot.wait(600)
    world.gateway.dispatch("GUILD_CREATE", guild.wire(world.bot) | {"unavailable": False}, guild)
    await until(lambda: "your Wordle is still on" in shown(general))
    await bot.say(alice, general, "those")
    assert "Solved in 1" in board.text


async def test_other_servers_play_on_without_shard_0(unstarted, world, bob, monkeypatch):
    monkeypatch.setattr("wordhall.platforms.discord.outages.GRACE_SECONDS", 0)
    world.gateway.least_shards = 2
    far = world.guild("Riddlers", shard=1)
    bot = await unstarted.start(scramble=[int(far.id)])
    await bot.say(bob, far, "!worddle")
    world.gateway.reachable.clear()
    world.gateway.interrupt(shard=0)
    await until(lambda: world.gateway.connections > 2)
    await bot.engine.fast_forward(25)
    await until(lambda: "Clue:" in shown(far))
    assert "Go!" not in shown(far)
    world.gateway.reachable.set()
    await until(lambda: not bot.engine._committer._state.presence.without_private)
    await bot.wait(16)
    assert "Go!" in shown(far) and "lost track" not in shown(far)
