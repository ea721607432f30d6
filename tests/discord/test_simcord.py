"""A second opinion: SimCord, an independent model of Discord, with the real engine behind the client."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
import simcord

from tests.kit import NOON
from wordhall.api import ManualClock
from wordhall.cli.config import Config
from wordhall.cli.wiring import open_engine
from wordhall.platforms.discord.options import DiscordOptions
from wordhall.platforms.discord.platform import DiscordPlatform
from wordhall.words import TWIST, Grid, Lexicon


class Game:
    def __init__(self, engine, platform, env):
        self.engine, self.platform = engine, platform
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.alice = self.guild.add_member(env.create_user("alice"))

    async def settled(self, action):
        result = await action
        await self.engine.settle()
        while self.engine.unsent or self.platform._interactions:
            await asyncio.sleep(0.01)
            await self.engine.settle()
        return result

    async def word(self, field):
        (row,) = await self.engine.enqueue("", lambda batch: batch.tables.matches_on("discord"))
        return re.search(f'"{field}":"(\\w+)"', row.state)[1]


@pytest.fixture
def game():
    @asynccontextmanager
    async def game():
        async with open_engine(Config(database=":memory:"), ManualClock(NOON), seed=1) as engine:
            platform = engine.connect(
                "discord", lambda hall: DiscordPlatform(hall, DiscordOptions(token="x", shard_count=1))
            )
            async with simcord.run(platform.make_client()) as env:
                # SimCord answers interactions through a context variable, which these tasks have to inherit.
                platform.client.start_sending()
                await engine.start()
                yield Game(engine, platform, env)

    return game


async def test_wordle_is_one_board_with_guesses_deleted_and_a_private_way_to_play(game):
    async with game() as g:
        await g.settled(g.alice.slash(g.channel, "wordle play"))
        await g.settled(g.alice.send(g.channel, "crane"))
        guess = await g.settled(g.alice.slash(g.channel, "guess", words="house"))
        assert guess.ephemeral
        assert "Row 2: H " in guess.response.attachments[0].description
        (board,) = g.channel.history(viewer=g.guild.owner)
        assert "4 guesses left" in board.content
        assert "Row 2: H " not in board.attachments[0].description
        form = await g.settled(g.alice.click(board, label="Guess"))
        await g.settled(g.alice.submit_modal(form, {"words": await g.word("answer")}))
        (board,) = g.channel.history(viewer=g.guild.owner)
        assert "Solved in 3" in board.content
        await g.settled(g.alice.send(g.channel, "!wordle leaderboard"))
        assert g.channel.last_message.embeds[0].description == "alice: 1 day (best 1)"


async def test_worddle_in_private_messages(game):
    async with game() as g:
        await g.settled(g.alice.send(g.channel, "!worddle"))
        await g.settled(g.engine.fast_forward(15))
        assert g.channel.last_message.attachments[0].description.startswith("A 4 by 4 letter grid.")
        await g.settled(g.alice.send_dm(min(Grid(await g.word("letters")).words(Lexicon.bundled()), key=len)))
        await g.settled(g.engine.fast_forward(90))
        assert g.channel.last_message.embeds[0].description.startswith("alice: 1 point")


async def test_a_ladder_by_slash_command_and_what_is_for_staff(game):
    async with game() as g:
        await g.settled(g.alice.slash(g.channel, "wordtwist", first="cat", last="dog"))
        await g.settled(g.alice.send(g.channel, " > ".join(TWIST.chains(Lexicon.bundled(), "cat", "dog")[0])))
        assert "alice got it!" in g.channel.last_message.content
        await g.settled(g.alice.send(g.channel, "!scramble"))
        assert g.channel.last_message.content == "alice: That command is for staff."
