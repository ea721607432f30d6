"""What counts as a command or a move, and who may make it."""

from tests.kit import BOARD
from tests.platforms.driving import until
from tests.telegram.standin import ANONYMOUS, ME, Refusal


async def test_commands_for_this_bot_and_for_others(bot, world, open_group, alice):
    for other in ("/wordle@OtherBot", "/ban", "/start", "/crane"):
        assert await bot.ask(alice, open_group, other) == ""
    assert "I don't know that command. Try /help." in await bot.ask(alice, open_group, "/ban@hallbot")
    assert await bot.ask(alice, open_group, "/wordle_stats@HallBot") == await bot.ask(
        alice, open_group, "!wordle stats"
    )
    assert f"server {open_group.id}, room 1. Your id is {alice['id']}." in await bot.ask(alice, open_group, "/id")
    assert "/wordle" in await bot.ask(alice, world.private(alice), "/start")


async def test_the_menu_is_in_each_language_and_hides_staff_commands(bot, world):
    await until(lambda: len(world.menus) >= 2 and ("all_chat_administrators", "pt") in world.menus)
    everyone, admins = world.menus["default", ""], world.menus["all_chat_administrators", ""]
    assert {"guess", "help", "wordle_stats"} <= everyone.keys() < admins.keys()
    assert "set_language" in admins.keys() - everyone.keys()
    assert len({world.menus["default", code]["help"] for code in ("en", "es", "fr", "pt")}) == 4


async def test_privacy_mode_is_explained_once_in_the_rooms_language(unstarted, group, open_group, alice):
    bot = await unstarted.start({"language": "es"})
    await bot.say(alice, open_group, "/balance")
    await bot.say(alice, group, "/balance")
    await bot.stop()
    await bot.start({"language": "es"})
    await bot.say(alice, group, "/balance")
    assert (group.shown.count("modo de privacidad"), open_group.shown.count("modo de privacidad")) == (1, 0)


async def test_what_is_never_a_move(bot, world, open_group, alice, bob):
    await bot.wordle(alice, open_group)
    world.say(alice, open_group, "crane", kind="edited_message")
    world.say(alice, open_group, "crane", forward_origin={"type": "user", "date": 1, "sender_user": bob})
    world.say(alice, open_group, "crane", via_bot=ANONYMOUS)
    world.say(alice, open_group, "crane", reply_to=world.say(bob, open_group, "which bird was it?"))
    world.say(world.user("robot", is_bot=True), open_group, "/wordle")
    await bot.say(alice, open_group, "slate")
    assert await bot.guesses() == [["slate"]]


async def test_topics_are_rooms(bot, world, open_group, admin, bob):
    games = world.topic(open_group, "Games")
    await bot.wordle(bob, open_group, topic=games)
    await bot.say(bob, open_group, "crane", topic=games)
    assert await bot.guesses() == [["crane"]]
    assert "only in Games." in await bot.ask(admin, open_group, "/rooms_only games")
    assert [said.topic for said in open_group.said] == [games, None]
    assert await bot.ask(bob, open_group, "/balance") == ""


async def test_admins_and_masters_are_staff(unstarted, world, open_group, admin, alice, bob):
    master = world.user("master")
    bot = await unstarted.start(masters=[master["id"]])
    await bot.say(bob, open_group, "/wordle_stats")
    await bot.say(alice, open_group, "/ignore @bobby_b")
    assert await bot.ask(bob, open_group, "/balance")
    await bot.say(admin, open_group, "/ignore @Bobby_b")
    assert await bot.ask(bob, open_group, "/balance") == ""
    await bot.say(
        master, open_group, "/unignore B", entities=[{"type": "text_mention", "offset": 10, "length": 1, "user": bob}]
    )
    assert await bot.ask(bob, open_group, "/balance")
    assert "unignore" in await bot.ask(admin, world.private(admin), "/audit")
    world.set_status(open_group, admin, "member")
    await bot.say(admin, open_group, "/ignore bob")
    assert await bot.ask(bob, open_group, "/balance")


async def test_an_anonymous_admin_is_staff_but_no_player_and_a_channel_is_neither(bot, open_group, alice):
    channel = {"id": -1009, "type": "channel", "title": "News"}
    assert "as a group or a channel" in await bot.ask(ANONYMOUS, open_group, "/set_language fr", sender_chat=channel)
    await bot.wait(30)
    assert "as a group or a channel" in await bot.ask(ANONYMOUS, open_group, "/wordle", sender_chat=open_group.json())
    await bot.say(ANONYMOUS, open_group, "/set_language es", sender_chat=open_group.json())
    assert "Tu id es" in await bot.ask(alice, open_group, "/id")
    assert await bot.guesses() == []


async def test_somebody_kicked_or_muted_cannot_play_in_private_or_by_button(bot, world, group, alice, bob):
    await bot.say(alice, group, "/worddle")
    await bot.rig("worddle", letters=BOARD)
    lobby = next(said for said in group.said if said.buttons)
    world.set_status(group, bob, "restricted")
    assert "You aren't in Puzzlers" in (await bot.press(bob, lobby, "Join"))["text"]
    await bot.wait(15)
    assert world.private(bob).said == []
    world.set_status(group, alice, "kicked")
    assert "You aren't in Puzzlers" in await bot.ask(alice, world.private(alice), "cat")
    world.set_status(group, alice, "member")
    await bot.wait(2)
    assert "Accepted: cat." in await bot.ask(alice, world.private(alice), "cat")


async def test_a_ban_holds_even_if_telegram_cannot_be_asked(bot, world, open_group, alice):
    await bot.say(alice, open_group, "/worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    world.set_status(open_group, alice, "kicked")
    await bot.settle()
    world.faults["getChatMember"] = [Refusal(502, "Bad Gateway")]
    assert "You aren't in Wordies" in await bot.ask(alice, world.private(alice), "cat")


async def test_a_group_that_cannot_be_asked_does_not_hide_a_kick_from_another(bot, world, group, open_group, alice):
    await bot.say(alice, group, "/worddle")
    await bot.rig("worddle", letters=BOARD)
    await bot.wait(15)
    await bot.say(alice, open_group, "/balance")
    await bot.after(world.set_status(open_group, ME, "kicked"))
    group.status[alice["id"]] = "kicked"  # a bot that is no admin is not told
    assert "You aren't in Puzzlers" in await bot.ask(alice, world.private(alice), "cat")
