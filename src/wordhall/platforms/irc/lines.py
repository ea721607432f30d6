"""A post as the lines that are still to be sent for it."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from wordhall.api import Hall, Keys, LetterGrid, Post, Urgency, duration
from wordhall.delivery.budgets import TokenBucket
from wordhall.platforms.irc.link import text_limit
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.render import LaterRow, Layout, render, with_time_left, without_colours
from wordhall.platforms.irc.roster import Roster

_SECONDS_FOR_ROWS, _SECONDS_FOR_A_LINE = 2.5, 8.5
"""How long it may take to get a grid to all who wait for it, in each layout."""


class Outgoing(NamedTuple):
    command: str
    target: str
    text: str
    is_later_row: bool = False


class Lines:
    def __init__(self, hall: Hall, roster: Roster, options: IrcOptions, budget: TokenBucket) -> None:
        self._hall = hall
        self._roster = roster
        self._options = options
        self._budget = budget
        self._unsent: dict[int, list[Outgoing]] = {}
        """By the id of each post that has been begun."""
        self._layouts: dict[LetterGrid, Layout] = {}
        self._waiting: list[Post] = []
        self._now = 0.0

    def look_at(self, waiting: Iterable[Post]) -> None:
        """Call it before choosing each line."""
        self._waiting, self._now = list(waiting), self._hall.clock.now()
        self._unsent = {post.id: rest for post in self._waiting if (rest := self._unsent.get(post.id))}
        self._layouts = {grid: layout for grid, layout in self._layouts.items() if self._showing(grid)}

    def of(self, post: Post) -> list[Outgoing]:
        """There are none if the target has left."""
        return self._unsent.get(post.id) or self._rendered(post)

    def tick_off(self, post: Post) -> bool:
        """Its next line has been sent. Returns whether it has more."""
        self._unsent[post.id] = self.of(post)[1:]
        return bool(self._unsent[post.id])

    def would_split_a_grid(self, post: Post) -> bool:
        return any(
            rest and rest[0].is_later_row and rest[0].target == self._target(post) and other != post.id
            for other, rest in self._unsent.items()
        )

    def _rendered(self, post: Post) -> list[Outgoing]:
        """A spoiler is not said in the channel, but to its player by NOTICE."""
        target, view = self._target(post), post.view
        if post.expires_at is not None and post.urgency is Urgency.TIMED:
            view = with_time_left(view, self._hall.translate(duration(post.expires_at - self._now), post.language))
        owner = self._roster.nick_of(post.user) if post.user else None
        secrets = tuple(block for block in view if isinstance(block, Keys) and block.spoiler)
        shared = tuple(block for block in view if block not in secrets)
        layout = next((self._layout(block) for block in view if isinstance(block, LetterGrid)), Layout.LINE)
        return [
            Outgoing(command, to, text if self._options.colours else without_colours(text), isinstance(text, LaterRow))
            for command, to, blocks in (("PRIVMSG", target, shared), ("NOTICE", owner, secrets))
            if target and to
            for text in render(blocks, text_limit(self._roster.nick, to), layout)
        ]

    def _layout(self, grid: LetterGrid) -> Layout:
        """All who wait for one grid get it in the same layout, so that they can share lines."""
        if grid not in self._layouts:
            wanted, posts = grid.layout or self._options.grid, self._showing(grid)
            private = sum(post.private for post in posts)
            copies = len(posts) - private + ceil(private / self._roster.dialect.most_targets())
            has_room_for_rows = self._budget.delay(copies * (1 + len(grid.rows))) <= _SECONDS_FOR_ROWS
            if wanted == Layout.ROWS or (wanted != Layout.LINE and has_room_for_rows):
                self._layouts[grid] = Layout.ROWS
            else:
                has_room = self._budget.delay(copies * 2) <= _SECONDS_FOR_A_LINE
                self._layouts[grid] = Layout.LINE if has_room else Layout.TIGHT
        return self._layouts[grid]

    def _showing(self, grid: LetterGrid) -> list[Post]:
        return [post for post in self._waiting if grid in post.view]

    def _target(self, post: Post) -> str | None:
        if post.private:
            return self._roster.nick_of(post.user) if post.user else None
        room = self._roster.room(post.room.id) if post.room else None
        return room.name if room else None
