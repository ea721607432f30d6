"""Commands as Telegram spells them, with underscores, and the menu that lists them."""

import asyncio
import re
from collections.abc import Sequence

from telegram import Bot, BotCommand, BotCommandScopeAllChatAdministrators, BotCommandScopeDefault

from wordhall.api import Command, Hall, phrase
from wordhall.platforms.text import command_in

GUESS, ID, START = "guess", "id", "start"
"""The commands that the platform answers by itself."""
_GUESS_HELP = phrase("Play a word in the game that is running here")
_MOST_COMMANDS, _LONGEST_HELP = 100, 256


def as_slash(line: str, commands: Sequence[Command]) -> str:
    """`set prefix ?` is `/set_prefix ?`."""
    command = command_in(line, commands)
    return "/" + line.replace(" ", "_", command.name.count(" ") if command else 0)


async def publish_menu(bot: Bot, hall: Hall) -> None:
    """Each reader gets it in the language of their app, and only admins get the staff's commands."""
    of_games = {command.name for game in hall.games for command in game.commands}
    ordered = sorted(hall.commands, key=lambda command: (command.staff, command.name not in {"help", *of_games}))
    entries = [
        (GUESS, _GUESS_HELP, False),
        *((command.name.replace(" ", "_"), command.help, command.staff) for command in ordered),
    ]
    entries = [entry for entry in entries if re.fullmatch("[a-z0-9_]{1,32}", entry[0])][:_MOST_COMMANDS]
    helps = [help for _, help, _ in entries]
    translations = await asyncio.to_thread(hall.translations, helps)
    languages = {code: texts for code, texts in translations.items() if len(code) == 2}
    for code, texts in {"": [hall.translate(help) for help in helps], **languages}.items():
        for scope, for_staff in ((BotCommandScopeDefault(), False), (BotCommandScopeAllChatAdministrators(), True)):
            menu = [
                BotCommand(name, text[:_LONGEST_HELP] or name)
                for (name, _, staff), text in zip(entries, texts, strict=True)
                if for_staff or not staff
            ]
            await bot.set_my_commands(menu, scope, code or None)
