from tests.discord.bot import said
from tests.discord.conftest import alice, bob, bot, general, unstarted, world


async def test_a_game_by_slash_command_chat_and_button(bot, general, alice, bob):
    await bot.slash(alice, general, "hangman")
    assert "6 lives left" in said(general)[-1].text
    assert "Not in it: z" in await bot.ask(bob, general, "z")
    await bot.ask(bob, general, "l")
    await bot.guess_by_modal(alice, said(general)[-1], "llama")
    assert "The word was LLAMA." in said(general)[-1].text
