"""The chat connection in one engine and the web in another, on PostgreSQL."""

import asyncio

import psycopg
import pytest

from tests.screens.lounge import GAMES
from tests.screens.site import ENDED, SHUT, link_in, refusal
from tests.web.hall import PATIENCE
from wordhall.api import Barred, Message, User
from wordhall.engine import room_screen
from wordhall.store import notices


@pytest.fixture
def database(postgres_url):
    return postgres_url


@pytest.fixture
async def bot(start_bot, monkeypatch):
    """The one with the chat. Neither looks for the other's posts by itself, so only a notice can bring them."""
    monkeypatch.setattr("wordhall.engine.committer.COLLECT_SECONDS", float("inf"))
    monkeypatch.setattr(notices, "_RETRY_PAUSE", 0.01)
    chat = await start_bot(web=False)
    chat.web = await start_bot(chat=False)
    return chat


async def hears(bot):
    async with asyncio.timeout(PATIENCE):
        while not bot.lounge.said:
            await asyncio.sleep(0.002)
    return await bot.said()


def cut(database, statement):
    """End the connections whose last statement began so, and return how many there were."""
    with psycopg.connect(database, autocommit=True) as connection:
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database()"
        return len(connection.execute(f"{ending} AND starts_with(query, %s)", [statement]).fetchall())


async def test_a_worddle_and_then_a_kick(bot, ann):
    await bot.worddle("bob")
    await ann.does("worddle", "join")
    await bot.wait(15)
    await ann.does("worddle", "words", words=["cat", "train"])
    await bot.say("bob", "cat", None)
    assert "ann: 2 points" in await bot.wait(90)
    await ann.shows("worddle", lambda screen: screen["scored"])
    await bot.submit(Barred(User("ann", "ann"), "club", "#games"))
    assert await ann.closes() == ENDED


async def test_a_game_from_the_screen_is_posted_and_timed_by_the_other_process(bot, ann):
    await ann.starts("worddle")
    assert (await hears(bot)).startswith("#games Worddle: ann started a game")
    assert "Go!" in await bot.wait(15)
    await ann.shows("worddle", lambda screen: screen["grid"])


async def test_a_players_own_game_follows_what_they_type(bot, ann):
    await bot.say("ann", "!wordle practice")
    await bot.say("ann", "aahed")
    await ann.until(lambda: "wordle" in ann.panels and ann.guesses() == ["aahed"])


async def test_the_other_process_is_asked_at_every_move(bot, ann):
    await ann.starts("wordtwist")
    bot.lounge.absent.add("ann")
    await ann.send(command="hint")
    assert await ann.closes() == SHUT
    assert (await bot.state("wordtwist"))["revealed"] == 0


async def test_moves_wait_for_a_chat_process_that_is_away(bot, ann, monkeypatch):
    await ann.starts("wordtwist")
    await bot.stop()
    with monkeypatch.context() as patch:
        patch.setattr(room_screen, "PATIENCE_WITH_A_MOVE", 0.05)
        assert "its games are paused" in refusal(await ann.press("hint"))
    held = await ann.send(command="hint")
    await bot.start()
    await bot.say("bob", "!botgle")
    await ann.shows("botgle")
    await ann.until(lambda: ann.of("answer")[-1]["id"] == held)
    assert (await bot.state("wordtwist"))["revealed"] == 1


@pytest.mark.parametrize("statement", ["LISTEN", "SELECT pg_notify"])
async def test_nothing_is_missed_when_the_connections_for_notices_are_lost(bot, site, ann, database, statement):
    bob = await site.open(await bot.say("bob", "!screen"))
    assert cut(database, statement) == 2
    bot.lounge.hall.submit(Barred(User("bob", "bob"), "club", "#games"))
    bot.lounge.hall.submit(Message(User("cy", "cy"), "!wordtwist", GAMES))
    await ann.starts("botgle")
    await ann.shows("ladder")
    assert await bob.closes() == ENDED
    said = await hears(bot)
    assert "TIME FOR BOGGLE" in said or "TIME FOR BOGGLE" in await hears(bot)


async def test_two_processes_cannot_both_open_a_link(bot):
    for _ in range(5):
        tag, secret = link_in(await bot.say("ann", "!screen")).split("/")[-2:]
        consoles = [each.engine.hall("web").console for each in (bot, bot.web)]
        opened = await asyncio.gather(*(console.open_screen(tag, secret) for console in consoles))
        assert opened.count(None) == 1
