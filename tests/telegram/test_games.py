"""Every game to its end, with privacy mode on: by commands, replies and buttons."""

from io import BytesIO

from PIL import Image

from tests.kit import BOARD
from tests.screens.site import Site, browser
from tests.screens.test_platforms import SHUT, is_turned_out


async def test_wordle_is_one_board_that_is_edited(bot, group, alice):
    board = await bot.wordle(alice, group)
    guess = await bot.say(alice, group, "crane", reply_to=board)
    await bot.say(alice, group, "/guess@HallBot those")
    assert "Solved in 2" in board.text
    assert "THOSE" not in group.shown
    assert guess in group.messages


async def test_an_admin_bot_hears_plain_guesses_and_deletes_them(bot, open_group, alice):
    board = await bot.wordle(alice, open_group)
    guess = await bot.say(alice, open_group, "crane")
    assert guess not in open_group.messages
    assert open_group.said == [board]
    assert "⬛⬛⬛⬛🟩" in board.text


async def test_a_board_that_is_buried_or_deleted_is_posted_anew(bot, world, open_group, alice):
    first = await bot.wordle(alice, open_group)
    for number in range(9):
        world.say(world.user(f"p{number}"), open_group, "what a day")
    await bot.say(alice, open_group, "crane")
    (second,) = open_group.said
    assert second is not first
    open_group.messages.remove(second)
    assert "Solved in 2" in await bot.ask(alice, open_group, "those")


async def test_the_guess_button_opens_the_private_chat(bot, world, group, alice):
    board = await bot.wordle(alice, group)
    assert (await bot.press(alice, board, "Guess"))["url"] == "https://t.me/HallBot?start=guess"
    assert await bot.ask(alice, world.private(alice), "/start guess") == "Type your words in this chat."
    assert "CRANE" in await bot.ask(alice, world.private(alice), "crane")
    assert "⬛⬛⬛⬛🟩" in board.text
    assert "CRANE" not in group.shown
    await bot.say(alice, world.private(alice), "those")
    assert "2/6" in world.private(alice).said[-1].buttons[0]["copy_text"]["text"]


async def test_the_ladders(bot, group, alice):
    for title in ("WordShrink", "WordTwist"):
        await bot.say(alice, group, f"/{title.lower()}")
        (game,) = await bot.matches(title.lower())
        answer = " > ".join(game.solution[1:-1])
        assert f"{title}: alice got it!" in await bot.ask(alice, group, answer, reply_to=group.said[-1])


async def test_scramble(bot, group, alice, admin):
    assert "Unscramble --->" in await bot.ask(admin, group, "/scramble")
    (game,) = await bot.matches("scramble")
    await bot.say(alice, group, game.round.word, reply_to=group.said[-1])
    assert "alice: 1" in await bot.ask(alice, group, "/top10")


async def test_botgle_has_a_picture_and_reactions(bot, group, alice):
    await bot.say(alice, group, "/botgle")
    (board,) = [said for said in group.said if said.photo]
    assert Image.open(BytesIO(board.photo)).format == "PNG"
    await bot.rig("botgle", letters=BOARD)
    assert (await bot.press(alice, board, "Play words"))["text"] == "Reply to this message with your words."
    assert (await bot.say(alice, group, "cat train", reply_to=board)).reaction == "👍"
    await bot.wait(480)
    assert "alice: 3 points" in group.shown


async def test_worddle_waits_for_a_player_to_start_the_bot(bot, world, group, alice):
    group.photos, carol = False, world.user("carol", started=False)
    await bot.say(alice, group, "/worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.press(carol, next(said for said in group.said if said.buttons), "Join")
    await bot.wait(15)
    assert group.shown.count("carol: I have something for you in private") == 1
    assert "https://t.me/HallBot?start=play" in group.shown
    assert "Qu" in group.shown
    await bot.say(carol, world.private(carol), "/start play")
    assert world.private(carol).said[-1].photo
    assert "Accepted: train, cat." in await bot.ask(carol, world.private(carol), "train cat")
    await bot.say(alice, world.private(alice), "cat")
    await bot.wait(90)
    assert "carol: 2 points (train <s>cat</s>)" in group.said[-1].html


async def test_a_tournament_is_joined_by_button_and_played_by_reply(bot, group, alice, bob):
    await bot.say(alice, group, "/tournament")
    await bot.press(bob, next(said for said in group.said if said.buttons), "Join")
    for seconds in (60, 10):
        await bot.wait(seconds)
    assert "Unscramble ---> e r l e x f" in group.shown
    await bot.say(bob, group, "reflex", reply_to=group.said[-1])
    for _ in range(4):
        await bot.wait(30)
    assert "The standings:\nbob: " in group.shown
    assert "round 2 of 5" in group.shown


async def test_a_screen_plays_in_the_group_until_its_player_is_kicked(bot, world, group, alice):
    async with browser() as client, (site := Site(client)).served_by(bot.engine):
        await bot.say(alice, group, "/screen")
        screen = await site.open(world.private(alice).shown)
        await screen.starts("wordle")
        await bot.rig("wordle", board={"answer": "those"})
        await screen.does("wordle", "guess", word="those")
        await bot.settle()
        assert "Solved in 1" in group.shown
        await screen.starts("wordtwist")
        world.set_status(group, alice, "kicked")
        await bot.wait(2)
        assert await is_turned_out(screen) == SHUT


async def test_a_code_to_link_is_private(bot, world, group, alice):
    await bot.say(alice, group, "/link")
    assert "<code>/link " in world.private(alice).said[-1].html
    assert "/link " not in group.shown
