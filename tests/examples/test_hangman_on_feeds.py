from tests.feed.conftest import bot


async def answer_to(bot, player, text):
    bot.clock.time += 1
    await bot.world.say(player, text)
    return "\n".join(post.text for post in await bot.poll())


async def test_a_game_by_mention(bot):
    assert await answer_to(bot, "alice", "l") == ""
    assert await answer_to(bot, "alice", "hangman") == "Hangman: 6 lives left.\n- - - - -"
    assert (await answer_to(bot, "bob", "l")).endswith(": 8 lives left.\nl l - - -")
    assert "The word was LLAMA." in await answer_to(bot, "bob", "llama")


async def test_games_that_do_not_ask_for_feeds_stay_off_them(bot):
    assert await answer_to(bot, "alice", "wordle") == ""
