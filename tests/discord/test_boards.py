"""Wordle boards as images, and where in the channel they stand."""

from io import BytesIO

import pytest
from PIL import Image

from tests.discord.bot import said, shown
from tests.discord.standin.things import ATTACH_FILES, MANAGE_MESSAGES
from wordhall.api import TileRow, Tiles
from wordhall.platforms.tile_picture import alt_text, draw

EMOJI = "⬛⬛⬛🟩🟩"


def colours_of(png):
    return {colour for count, colour in Image.open(BytesIO(png)).getcolors(1 << 24) if count > 1000}


async def chat(bot, channel, lines=40):
    for number in range(lines):
        bot.world.say(bot.world.user(f"talker{number}"), channel, "good morning")
    await bot.settle()


async def test_a_daily_image_and_its_alt_text_hold_only_colours(bot, general, alice):
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "geese")
    assert board.files == [draw(Tiles((TileRow("BBBGG"),)))]
    await bot.say(alice, general, "those")
    (shared,) = (await bot.slash(alice, general, "wordle share")).answers
    letterless = Tiles((TileRow("BBBGG"), TileRow("GGGGG")))
    for message in (board, shared):
        assert message.files == [draw(letterless)]
        assert message.attachments == [{"id": 0, "filename": "board.png", "description": alt_text(letterless, str)}]
    assert shared.body["content"].endswith(" 2/6")


def test_what_a_picture_shows():
    rows = (TileRow("GYBBB", "ÑANDU"), TileRow("YYBBG", "****"))
    assert alt_text(Tiles(rows), str) == (
        "A board of guesses, with 2 of 6 rows played. "
        "Row 1: Ñ right place, A elsewhere, N not in the word, D not in the word, U not in the word. "
        "Row 2: elsewhere, elsewhere, not in the word, not in the word, right place."
    )
    assert len(colours_of(draw(Tiles(rows))) ^ colours_of(draw(Tiles(rows, colourblind=True)))) == 4
    assert draw(Tiles(rows)) != draw(Tiles(tuple(TileRow(row.colours) for row in rows)))


async def test_a_server_can_have_emoji_instead(bot, general, admin, alice):
    board = await bot.wordle(alice, general)
    await bot.press(admin, await bot.setup(admin, general), "Show boards as emoji")
    mine = await bot.slash(alice, general, "guess", words="geese")
    assert (EMOJI in board.text, board.files) == (True, [])
    assert f"{EMOJI} `GEESE`" in mine.text


@pytest.mark.parametrize("announced", [True, False])
async def test_emoji_stand_in_without_the_permission(bot, world, general, alice, announced):
    board = await bot.wordle(alice, general)
    world.deny(general, ATTACH_FILES, announced=announced)
    await bot.say(alice, general, "geese")
    assert (EMOJI in board.text, board.files) == (True, [])


@pytest.mark.parametrize("first", ["a new message", "an edit", "an answer"])
async def test_text_stands_in_while_a_servers_uploads_are_limited(bot, world, general, alice, first):
    general.guild.uploads_limited = first == "a new message"
    board = await bot.wordle(alice, general)
    general.guild.uploads_limited = True
    if first == "an answer":
        assert (await bot.press(alice, board, "My words")).text.startswith("**Wordle")
    await bot.say(alice, general, "geese")
    assert EMOJI in board.text
    await bot.say(alice, general, "those")
    await bot.say(alice, general, "!botgle")
    assert "TIME FOR BOGGLE" in shown(general)
    assert [call.code for call in world.rest.calls if call.code] == [400001]
    general.guild.uploads_limited = False
    await bot.wait(3600)
    assert (await bot.slash(alice, general, "wordle share")).answers[0].files


async def test_a_board_that_has_scrolled_away_is_posted_again(bot, world, general, alice):
    world.grant(general.guild, world.bot, MANAGE_MESSAGES)
    first = await bot.wordle(alice, general)
    await chat(bot, general, 3)
    await bot.say(alice, general, "geese")
    assert said(general) == [first]
    await chat(bot, general)
    await bot.say(alice, general, "house")
    (second,) = said(general)
    assert general.messages[-1] is second
    await bot.say(alice, general, "those")
    assert said(general) == [second]
    assert "Solved in 3" in second.text


async def test_height_counts_and_what_is_deleted_does_not(bot, world, general, alice, bob):
    first = await bot.wordle(alice, general)
    world.delete(world.say(bob, general, "a poem\n" * 40))
    await bot.say(alice, general, "geese")
    assert said(general) == [first]
    await bot.say(bob, general, "a poem\n" * 40)
    await bot.say(alice, general, "house")
    assert said(general) == general.messages[-1:]


async def test_a_private_guess_brings_no_board_down_until_the_end(bot, general, alice):
    first = await bot.wordle(alice, general)
    await chat(bot, general, 20)
    await bot.slash(alice, general, "guess", words="geese")
    assert said(general) == [first]
    await bot.slash(alice, general, "guess", words="those")
    (last,) = said(general)
    assert (last is first, "Solved in 2" in last.text) == (False, True)
