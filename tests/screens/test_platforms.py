"""Who may use a screen, as each real platform sees it."""

import re

import pytest

from tests.discord.bot import said as said_on_discord
from tests.discord.bot import shown
from tests.discord.conftest import alice, general, unstarted, world
from tests.discord.standin.things import VIEW, VIEW_AUDIT_LOG
from tests.discord.test_access import WAYS_OUT
from tests.feed.conftest import running_bot
from tests.irc.conftest import connect
from tests.irc.evening import Evening
from tests.irc.servers import InspIRCd
from tests.kit import BOARD
from tests.screens.site import ENDED, LINK, SHUT, link_in, refusal
from wordhall.engine.places import room_at
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.platforms.discord.members import FRESH_SECONDS


async def is_turned_out(screen):
    """By its next move, which does not count."""
    await screen.send(command="hint")
    return await screen.closes()


# IRC


@pytest.fixture
async def irc(connect, site, logs):
    """A WordTwist is on in #games, and ann has a screen."""
    with InspIRCd(host_for_each_nick=True) as server:
        op, ann, pest = await connect(server, "op", "ann", "pest")
        async with Evening.on(server, ["#games"], [op, ann, pest]) as evening, site.served_by(evening.engine):
            evening.op, evening.ann, evening.pest = op, ann, pest
            await evening.say(op, "!wordtwist evil")
            said = await evening.say(ann, "!screen")
            assert re.findall(f"(?m)^(\\S+) .*{LINK}$", said) == ["ann"]
            evening.screen = await site.open(said)
            yield evening
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


@pytest.mark.parametrize("way", ["KICK #games ann", "MODE #games +b ann!*@*", "MODE #games +b m:ann!*@*"])
async def test_on_irc_a_kick_a_ban_or_a_quiet_ends_it_for_good(irc, way):
    await irc.screen.does("ladder", "hint")
    assert await irc.do(irc.op, way) == ""
    assert await irc.screen.closes() == ENDED
    await irc.do(irc.op, "MODE #games -bb ann!*@* m:ann!*@*")
    await irc.do(irc.ann, "JOIN #games")
    assert (await irc.screen.again()).closed_with == ENDED


async def test_on_irc_it_is_shut_while_its_owner_is_out_or_ignored(irc):
    await irc.do(irc.ann, "PART #games")
    assert await is_turned_out(irc.screen) == SHUT
    await irc.do(irc.op, "MODE #games +b ann!*@*", "MODE #games -b ann!*@*")
    assert (await irc.screen.again()).closed_with == SHUT
    await irc.do(irc.ann, "JOIN #games")
    screen = await irc.screen.again()
    await irc.say(irc.op, "!ignore ann!*@* 10m")
    assert refusal(await screen.press("hint")).startswith("Staff have told me to ignore you")
    await irc.wait(600)
    await screen.does("ladder", "hint")
    assert (await irc.match("wordtwist")).revealed == 1


async def test_on_irc_it_follows_its_owner_to_a_new_nick(irc):
    await irc.ann.rename("anna")
    await irc.pest.rename("ann")
    await irc.said()
    await irc.screen.closes()
    screen = await irc.screen.again()
    await screen.does("ladder", "words", words=(await irc.match("wordtwist")).solution)
    assert "anna got it!" in await irc.said()
    await irc.do(irc.op, "KICK #games anna")
    assert await screen.closes() == ENDED


async def test_on_irc_it_does_not_pass_to_whoever_takes_the_nick(irc):
    await irc.do(irc.ann, "PART #games")
    await irc.ann.rename("gone")
    await irc.pest.rename("ann")
    await irc.said()
    assert await is_turned_out(irc.screen) == SHUT
    assert (await irc.screen.again()).closed_with == SHUT


async def test_on_irc_an_operators_screen_is_a_players(irc, site):
    screen = await site.open(await irc.say(irc.op, "!screen"))
    assert refusal(await screen.press("scramble")) == "That command is for staff."


# Discord


@pytest.fixture
async def discord(unstarted, site, general):
    general.denied_to_muted = VIEW
    bot = await unstarted.start()
    async with site.served_by(bot.engine):
        yield bot


async def test_on_discord_a_game_costs_the_channel_only_its_result(discord, site, general, alice):
    asked = await discord.slash(alice, general, "screen")
    (answer,) = asked.answers
    assert answer.only_for and f"<{link_in(answer.text)}>" in answer.text
    screen = await site.open(answer.text)
    await screen.starts("wordle")
    await discord.rig("wordle", board={"answer": "those"})
    await screen.does("wordle", "guess", word="crane")
    await discord.settle()
    assert said_on_discord(general) == said_on_discord(alice.private) == []
    await screen.does("wordle", "guess", word="those")
    await discord.settle()
    (result,) = said_on_discord(general)
    assert "Solved in 2" in result.text


async def test_on_discord_a_co_ops_board_is_edited(discord, site, general, alice):
    await discord.say(alice, general, "!screen")
    screen = await site.open(shown(alice.private))
    await screen.starts("wordle coop")
    await discord.settle()
    before = said_on_discord(general)
    await screen.does("wordle.coop", "guess", word="aahed")
    await discord.settle()
    assert said_on_discord(general) == before and "alice earned" in before[-1].text
    assert not re.search(LINK, shown(general))


@pytest.mark.parametrize("audit_log", [True, False])
@pytest.mark.parametrize("way", WAYS_OUT)
async def test_on_discord_every_way_out_stops_it(discord, site, world, general, alice, way, audit_log):
    if audit_log:
        world.grant(general.guild, world.bot, VIEW_AUDIT_LOG)
    await discord.say(alice, general, "!wordtwist")
    await discord.say(alice, general, "!screen")
    screen = await site.open(shown(alice.private))
    await discord.after(WAYS_OUT[way](world, general, alice))
    if audit_log or way in ("ban", "overwrite"):
        assert await screen.closes() == ENDED
    else:
        await discord.wait(FRESH_SECONDS)
        assert await is_turned_out(screen) == SHUT
    assert (await discord.matches("wordtwist"))[0].revealed == 0


# Feeds


@pytest.fixture(params=["mastodon", "bluesky", "x"])
async def feed(request, database, logs, site):
    async with running_bot(request.param, database, logs) as bot, site.served_by(bot.engine):
        await bot.deal()
        await bot.world.say("alice", "screen", private=True)
        (answer,) = await bot.poll(after=75)  # X is seldom asked for private messages
        assert answer.private_to == "alice"
        bot.screen = await site.open(answer.text)
        yield bot


async def test_on_a_feed_it_plays_beside_mentions_until_the_clock_runs_out(feed):
    screen = feed.screen
    assert "".join(map("".join, screen.screen("botgle")["grid"])).lower().replace("qu", "q") == BOARD
    await screen.does("botgle", "words", words=["cat"])
    assert ["8 minutes left" in post.text for post in await feed.poll()] == [True]
    await screen.does("botgle", "words", words=["train"])
    assert await feed.poll() == []
    await feed.world.say("bob", "train dog")
    assert "took dog for 1 point" in (await feed.poll())[0].text
    feed.clock.time += 465
    assert refusal(await screen.play("botgle", "words", words=["straight"])) == "Time's up!"
    result = "\n".join(post.text for post in await feed.poll())
    assert re.search(r"alice\S*: 3 points\nbob\S*: 1 point", result)


async def test_on_a_feed_a_sanction_shuts_it(feed):
    def ignore(batch):
        (row,) = batch.tables.passes.where("user_id", feed.screen.you["who"])
        Sanctions(batch.tables, batch.now).impose(row.player, Kind.IGNORED, room_at(batch.tables, row.room))

    await feed.engine.enqueue("", ignore)
    assert await feed.screen.closes() == SHUT
    assert (await feed.screen.again()).closed_with == SHUT
