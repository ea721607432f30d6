"""Whether a board is still in sight, going by what has been said below it."""

import discord

from wordhall.platforms.latest import keep_latest

_LINES_IN_SIGHT, _LINE_LENGTH, _LINES_OF_A_PICTURE = 16, 80, 8
_MESSAGES_KEPT = 2 * _LINES_IN_SIGHT
"""More than fill the screen, since some will be deleted."""
_MOST_CHANNELS = 10_000


class Scrolling:
    def __init__(self) -> None:
        self._latest: dict[int, dict[int, int]] = {}
        """For each channel that has had a board, the height in lines of its latest messages, by their ids."""

    def follow(self, board: discord.Message) -> None:
        keep_latest(self._latest, board.channel.id, self._latest.get(board.channel.id, {}), _MOST_CHANNELS)
        self.said(board)

    def said(self, message: discord.Message) -> None:
        if (latest := self._latest.get(message.channel.id)) is not None and not message.flags.ephemeral:
            latest[message.id] = _height(message)
            if len(latest) > _MESSAGES_KEPT:
                del latest[min(latest)]

    def deleted(self, channel: int, message: int) -> None:
        self._latest.get(channel, {}).pop(message, None)

    def is_in_sight(self, channel: int, board: int) -> bool:
        """One from before a restart is not, for all that the bot knows."""
        latest = self._latest.get(channel, {})
        return board in latest and sum(lines for message, lines in latest.items() if message > board) < _LINES_IN_SIGHT


def _height(message: discord.Message) -> int:
    pictures = len(message.attachments) + len(message.embeds) + len(message.stickers)
    return sum(1 + len(line) // _LINE_LENGTH for line in message.content.split("\n")) + pictures * _LINES_OF_A_PICTURE
