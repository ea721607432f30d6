"""Decides how a post may look where it is going: with images or without, and with which kind of command."""

from dataclasses import replace
from functools import partial

import discord

from wordhall.api import Hall, Post, Room, View
from wordhall.platforms.discord.access import ChannelAccess
from wordhall.platforms.discord.choices import Choices
from wordhall.platforms.discord.help import with_discords_own
from wordhall.platforms.discord.interactions import OpenInteraction
from wordhall.platforms.discord.render import Abilities, Draft, render
from wordhall.platforms.discord.slash import SlashCommands


class Drafter:
    def __init__(
        self, hall: Hall, client: discord.Client, access: ChannelAccess, choices: Choices, slash: SlashCommands
    ) -> None:
        self._hall = hall
        self._client = client
        self._access = access
        self._choices = choices
        self._slash = slash

    def in_private(self, post: Post) -> list[Draft]:
        return self._render(post, post.view, Abilities())

    def in_room(self, post: Post, room: Room, *, plain: bool = False) -> list[Draft]:
        may = discord.Permissions.none() if plain else self._access.permissions(room)
        can = Abilities(may.embed_links, may.attach_files and self._access.can_upload(room))
        return self._render(post, post.view, can)

    def as_answer(self, post: Post, interaction: OpenInteraction) -> list[Draft]:
        """An answer needs none of the channel's permissions."""
        can = Abilities(files=post.room is None or self._access.can_upload(post.room))
        if not interaction.asks_for_help:
            return self._render(post, post.view, can)
        view = with_discords_own(self._hall, post, for_staff=interaction.from_staff)
        return self._render(post, view, replace(can, as_slash=self._slash.spelled))

    def _render(self, post: Post, view: View, can: Abilities) -> list[Draft]:
        if post.room:
            can = replace(can, tile_pictures=self._choices[int(post.room.server)].pictures)
        if not (post.private or self._client.intents.message_content):
            can = replace(can, reads_chat=False, as_slash=self._slash.spelled)
        return render(view, can, partial(self._hall.translate, language=post.language))
