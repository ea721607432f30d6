"""What a platform says by itself is a phrase that it has had translated, and it takes letters of any alphabet."""

import re
from dataclasses import replace
from functools import partial

import pytest

from tests.discord.bot import said, shown
from tests.discord.conftest import alice, bot, general, unstarted, world
from tests.feed.conftest import running_bot
from tests.irc.conftest import make_bot, start_bot
from tests.irc.fakes import FakeHall
from tests.irc.test_scripted import script
from tests.irc.test_sending import online, post
from tests.kit import BOARD
from tests.web.conftest import open_hall
from tests.web.hall import prose
from wordhall.api import Button, Countdown, Keys, LetterGrid, TileRow, Tiles, view
from wordhall.api._phrases import Phrase
from wordhall.engine.hall import ConnectionHall
from wordhall.platforms.discord import render as discord_render
from wordhall.platforms.feed.network import Draft
from wordhall.platforms.irc import render as irc_render
from wordhall.platforms.picture import alt_text, draw
from wordhall.platforms.terminal.colours import coloured_lines


def marked(text, language=""):
    return f"«{language}|{text}»" if isinstance(text, Phrase) else text


@pytest.fixture(autouse=True)
def _marking(monkeypatch):
    for kind in (ConnectionHall, FakeHall):
        monkeypatch.setattr(kind, "translate", staticmethod(marked))


@pytest.fixture
def hall():
    return FakeHall()


async def test_discord(bot, general, alice):
    board = await bot.wordle(alice, general)
    assert "«|Your guess»" in str((await bot.press(alice, board, "Guess")).modal)
    await bot.say(alice, general, "!wordle stop")
    await bot.say(alice, general, "!botgle")
    await bot.rig("botgle", letters=BOARD)
    answers = [(await bot.slash(alice, general, "guess", words="cat")).text for _ in range(2)]
    assert answers == ["«en|Done.»", "Already yours: cat."]
    alice.refuses_private = 50007
    await bot.say(alice, general, "!worddle")
    await bot.wait(15)
    assert "«en\\|alice: I can't message you in private." in shown(general)
    assert any("«en|Ends <t:" in message.text for message in said(general))


def test_what_discord_adds_to_a_view():
    blocks = view(LetterGrid((("A",),)), Countdown(5), Button("Go", game="chess"))
    (draft,) = discord_render.render(blocks, discord_render.Abilities(reads_chat=False), partial(marked, language="es"))
    assert re.sub(r"«es\|.*?»", "", f"{draft.content}\n{draft.alt_text}").split() == ["-#", "-#"]


async def test_irc(online):
    _, end = await online(post("tu tablero", to="a", language="es"))
    await end.expect("tu tablero")
    end.send(":irc 707 wordhall a :Targets changing too fast, message dropped")
    await end.expect(r"^PRIVMSG #games :«es\|a: the network won't let me")
    assert "USER wordhall 0 * :«|Wordhall, a word-game bot»" in end.seen


@pytest.mark.parametrize("network", ["mastodon", "bluesky", "x"])
async def test_a_feed(network, database, logs):
    async with running_bot(network, database, logs) as feed:
        deliver = feed.platform.deliver
        feed.platform.deliver = lambda each: deliver(replace(each, language="es"))
        assert (await feed.deal()).alt_text.startswith("«es|A 4 by 4 letter grid.» «es|Row 1: ")


@pytest.mark.parametrize(("code", "tag"), [("es", "es"), ("pt_BR", "pt"), ("haw", "haw"), ("pirate", "und")])
def test_a_feed_is_told_the_language(code, tag):
    assert Draft("1", "text", language=code).language_tag == tag


async def test_the_web_hall(open_hall):
    web = await open_hall()
    alice = await web.join("alice")
    too_long = await alice.say("x" * 501)
    refused = [
        await web.claim("alice"),
        await web.claim("..."),
        await web.request("/staff/wrong"),
        await web.request("/", headers={"Host": "other.example"}),
        await web.request("/", headers={"Origin": "https://other.example"}),
    ]
    game = (await (await web.request("/r/hall/page.json")).json())["games"][0]
    texts = [prose(too_long), game["summary"], *[await each.text() for each in refused]]
    assert [text for text in texts if not re.fullmatch(r"«(en)?\|[^«]+»", text)] == []


async def test_a_long_translation_still_fits_a_websockets_close_frame(open_hall):
    web = await open_hall()
    web.platform.hall.translate = lambda text, language="": "я" * 100
    socket = await web.client.ws_connect(f"{web.address}/r/hall/socket")
    closing = await socket.receive()
    assert (closing.data, closing.extra) == (4401, "я" * 61)


@pytest.mark.parametrize("letters", ["ÑÄÇ", "ЖЩЁ"])
def test_tiles_keys_and_grids_keep_their_letters(letters):
    grid = LetterGrid((tuple(letters),) * 3)
    for block in (grid, Tiles((TileRow("GYB", letters),)), Keys(*letters)):
        drawn = [
            irc_render.render((block,), 400),
            discord_render.render((block,), discord_render.Abilities(files=False), str),
            list(coloured_lines((block,))),
            alt_text(grid, str),
        ]
        assert all(set(letters) <= set(str(each)) for each in drawn)


def test_a_picture_draws_each_letter_and_no_placeholder():
    letters = [*"NÑÄÉÇẞŁЖЩЁЇΩ", "\U0010fffd"]
    assert len({draw(LetterGrid(((letter,),))) for letter in letters}) == len(letters)
