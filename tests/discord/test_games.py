"""Every game to its end, by each way in which a move can be made."""

from io import BytesIO

import pytest
from PIL import Image

from tests.discord.bot import said, shown
from tests.discord.standin.things import ADD_REACTIONS, ATTACH_FILES, EMBED_LINKS, MANAGE_MESSAGES
from tests.kit import BOARD


class Player:
    def __init__(self, bot, user, channel, route):
        self.bot, self.user, self.channel, self.route = bot, user, channel, route

    async def command(self, typed, slashed):
        if self.route == "slash":
            return await self.bot.slash(self.user, self.channel, slashed)
        return await self.move(f"!{typed}" if self.route == "chat" else typed)

    async def move(self, words):
        if self.route == "slash":
            return await self.bot.slash(self.user, self.channel, "guess", words=words)
        address = f"{self.bot.world.bot.mention} " if self.route == "mention" else ""
        return await self.bot.say(self.user, self.channel, address + words)


@pytest.fixture(params=["chat", "mention", "slash"])
async def player(request, unstarted, world, general, alice):
    """Only plain chat has the message-content intent."""
    if request.param != "chat":
        world.gateway.privileged = 0
    world.grant(general.guild, alice, MANAGE_MESSAGES)
    return Player(await unstarted.start(), alice, general, request.param)


async def test_wordle(player, general):
    await player.command("wordle", "wordle play")
    (game,) = await player.bot.matches("wordle")
    await player.move("aahed")
    await player.move(game.board.answer)
    assert "Solved in 2" in shown(general)
    assert game.board.answer.upper() not in shown(general)


async def test_wordshrink_and_wordtwist(player, general):
    for title in ("WordShrink", "WordTwist"):
        await player.command(title.lower(), title.lower())
        (game,) = await player.bot.matches(title.lower())
        assert f"{game.solution[0]} > ---" in shown(general)
        await player.move(" > ".join(game.solution[1:-1]))
        assert f"{title}: alice got it!" in shown(general).replace("*", "")


async def test_scramble(player, general):
    await player.command("scramble", "scramble")
    assert "Unscramble --->" in shown(general)
    await player.bot.wait(20)
    assert "Clue: " in shown(general)
    (game,) = await player.bot.matches("scramble")
    await player.move(game.round.word)
    await player.command("top10", "top10")
    assert "alice: 1" in said(general)[-1].text
    await player.command("stop", "stop")
    await player.bot.wait(120)
    assert shown(general).count("Unscramble --->") == 1


async def test_botgle(player, world, general):
    await player.command("botgle", "botgle play")
    assert "TIME FOR BOGGLE:" in shown(general)
    await player.bot.rig("botgle", letters=BOARD)
    # Plain chat counts only once the clock runs.
    await player.move(f"{world.bot.mention} cat train" if player.route == "chat" else "cat train")
    await player.move("dog cat")
    await player.bot.wait(480)
    assert "alice: 4 points" in said(general)[-1].body["embeds"][0]["description"]


async def test_worddle(player, general, alice, bob):
    bot = player.bot
    await player.command("worddle", "worddle play")
    await bot.rig("worddle", letters=BOARD)
    await bot.press(bob, said(general)[-1], "Join")
    assert "You're in" in shown(bob.private)
    await bot.wait(15)
    assert all(said(channel)[-1].files for channel in (general, alice.private, bob.private))
    assert "Accepted: train, cat." in await bot.ask(alice, alice.private, "train cat")
    assert "Accepted: cat, dog." in (await bot.guess_by_modal(bob, said(general)[-1], "cat dog")).text
    await bot.wait(90)
    results = said(general)[-1].body["embeds"][0]["description"]
    assert results.splitlines()[:2] == ["alice: 2 points (train ~~cat~~)", "bob: 1 point (dog ~~cat~~)"]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_worddle_with_private_messages_closed(bot, general, alice, code):
    alice.refuses_private = code
    await bot.say(alice, general, "!worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    (taken,) = (await bot.slash(alice, general, "guess", words="train")).answers
    assert (taken.only_for, taken.text) == (alice, "Accepted: train.")
    assert "train" not in shown(general)
    await bot.wait(90)
    assert "alice: 2 points" in shown(general)
    assert shown(general).count("alice: I can't message you in private") == 1


async def test_a_grid_is_an_image_with_alt_text(bot, general, alice):
    await bot.say(alice, general, "!worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    board = said(general)[-1]
    assert Image.open(BytesIO(board.files[0])).format == "PNG"
    alt_text = board.body["attachments"][0]["description"]
    assert "STRA" in "".join(filter(str.isalpha, alt_text))


async def test_text_stands_in_for_images_and_embeds_that_are_not_allowed(bot, world, general, alice):
    world.deny(general, ATTACH_FILES | EMBED_LINKS)
    await bot.say(alice, general, "!worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    assert "Qu" in said(general)[-1].text
    await bot.say(alice, alice.private, "train")
    await bot.wait(90)
    assert "alice: 2 points" in said(general)[-1].body["content"]


@pytest.mark.parametrize("denied", [ATTACH_FILES, EMBED_LINKS])
async def test_a_lesser_permission_lost_unnoticed_does_not_stop_the_game(bot, world, general, alice, denied):
    await bot.say(alice, general, "!worddle")
    await bot.rig("worddle", letters=BOARD)
    world.deny(general, denied, announced=False)
    await bot.wait(15)
    assert "Go!" in shown(general)
    await bot.say(alice, alice.private, "train")
    await bot.wait(90)
    assert "alice: 2 points" in shown(general)


async def test_a_botgle_play_with_a_new_word_gets_a_reaction(bot, world, general, alice, bob):
    await bot.say(alice, general, "!botgle")
    await bot.rig("botgle", letters=BOARD)
    first = await bot.say(alice, general, "cat", reply_to=said(general)[-1])
    repeat = await bot.say(bob, general, "cat")
    assert (first.reactions, repeat.reactions) == (["⭐"], [])
    world.deny(general, ADD_REACTIONS, announced=False)
    assert "dog" in (await bot.ask(bob, general, "dog")).lower()


async def test_a_move_that_the_game_does_not_answer_is_not_called_done(bot, general, alice):
    await bot.say(alice, general, "!botgle")
    await bot.rig("botgle", letters=BOARD)
    answers = [(await bot.slash(alice, general, "guess", words="cat")).text for _ in range(2)]
    assert answers == ["Done.", "Already yours: cat."]


async def test_scramble_starts_by_itself_where_configured(unstarted, world, general):
    quiet = world.channel(general.guild, "quiet")
    await unstarted.start(scramble=[int(general.id)])
    assert shown(general).count("Unscramble --->") == 1
    assert shown(quiet) == ""


async def test_a_tournament(player, world, general, bob):
    rival = Player(player.bot, bob, general, player.route)
    for each in (player, rival):
        await each.command("tournament", "tournament play")
    await player.bot.wait(60)
    await player.bot.wait(10)
    (game,) = await player.bot.matches("wordhall.scramble")
    await rival.move(game.round.word)
    assert "The standings:" in shown(general) and "WordShrink, round 2 of 5" in shown(general)
