async def test_the_next_word_is_a_timestamp_that_each_reader_sees_in_their_own_zone(bot, general, alice):
    midnight = int(bot.clock.time // 86_400 + 1) * 86_400
    line = f"-# Next word · <t:{midnight}:t> (<t:{midnight}:R>)"
    board = await bot.wordle(alice, general)
    await bot.say(alice, general, "those")
    assert board.text.startswith("**Wordle 2081** for alice")
    assert line in board.text
    await bot.say(alice, general, "!wordle")
    assert "You've played today's" in general.messages[-1].text
    assert line in general.messages[-1].text
