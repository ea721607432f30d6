"""Decides what each line of the connection's budget is spent on.

A post may take several lines, and one line may carry several posts. So lanes take turns line by line: after each line,
an unfinished post returns to the front of its lane.
"""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, NoReturn

import structlog

from wordhall.api import Backlog, Hall, Keys, Post, Text, Urgency, phrase, view
from wordhall.platforms.irc.link import Link, fits_a_line, text_limit
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.receipts import Receipts
from wordhall.platforms.irc.render import join, render, without_colours
from wordhall.platforms.irc.roster import Roster
from wordhall.platforms.irc.voices import Voices

log = structlog.get_logger()

_IDLE_SECONDS = 1
_HOLD_SECONDS = 60
"""How long private messages to somebody wait after numeric 707. Solanum allows one new target a minute."""


class Outgoing(NamedTuple):
    command: str
    target: str
    text: str


def is_short_reply(post: Post) -> bool:
    """An acknowledgement, which can share a line with others."""
    return (
        post.urgency is Urgency.REPLY
        and sum(bool(block.plain()) for block in post.view) == 1
        and isinstance(post.view[0], Text)
    )


class LineScheduler:
    def __init__(self, hall: Hall, backlog: Backlog, link: Link, roster: Roster, options: IrcOptions) -> None:
        self._hall = hall
        self._backlog = backlog
        self._link = link
        self._roster = roster
        self._options = options
        self.receipts = Receipts(hall, backlog, link)
        self._voices = Voices(roster, hall.connection)
        self._unsent_lines: dict[int, list[Outgoing]] = {}
        self._recent_private: deque[tuple[str, Post]] = deque(maxlen=100)
        self._held_until: dict[str, float] = {}

    async def run(self) -> NoReturn:
        while True:
            # Choosing each line at the last moment lets an urgent post overtake, and a stale one expire.
            await self._link.ready()
            if self._voices and not any(post.urgency is Urgency.TIMED for post in self._backlog):
                self._voices.grant(self._link)
            elif self.receipts.overdue or not (post := self._backlog.take(self._can_go)):
                if not self.receipts.ask():
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_IDLE_SECONDS):
                            await self._backlog.changed()
            else:
                self._send_a_line_of(post)
            await self._link.drain()

    def refused(self, nick: str) -> None:
        """Numeric 707: the network dropped a private message, because the bot has written to too many people."""
        post = next(
            (post for target, post in reversed(self._recent_private) if target == self._roster.dialect.fold(nick)), None
        )
        if post is None:
            return
        now = self._hall.clock.now()
        self._held_until = {target: until for target, until in self._held_until.items() if until > now}
        if post.target not in self._held_until:
            log.warning(
                "the network limits private messages: give the bot voice or ops", connection=self._hall.connection
            )
            advice = phrase(
                "{player}: the network won't let me message you first. Send me anything in private, and I can answer.",
                player=nick,
            )
            news = view(self._hall.translate(advice, post.language))
            self._backlog.add(
                Post(0, post.connection, post.room, view=news, urgency=Urgency.REPLY, expires_at=now + _HOLD_SECONDS)
            )
        self._held_until[post.target] = now + _HOLD_SECONDS
        worth_keeping = _HOLD_SECONDS if post.urgency is Urgency.TIMED else 5 * _HOLD_SECONDS
        self._backlog.put_back(replace(post, receipt=None, expires_at=post.expires_at or now + worth_keeping))

    def heard_from(self, user_id: str) -> None:
        """End the wait for somebody who has written to the bot in private: the network always lets it answer."""
        self._held_until.pop(f"user {user_id}", None)

    def _can_go(self, post: Post) -> bool:
        if post.private:
            return self._held_until.get(post.target, 0) <= self._hall.clock.now()
        fold = self._roster.dialect.fold
        rejoining = (
            post.room and not self._roster.room(post.room.id) and post.room.id in map(fold, self._options.channels)
        )
        return not rejoining

    def _send_a_line_of(self, post: Post) -> None:
        lines = self._unsent_lines.pop(post.id, None) or self._lines(post)
        if not lines:
            self._hall.done(post)
        elif len(lines) == 1:
            self._send_last_line(post, lines[0])
        else:
            waiting = {each.id for each in self._backlog}
            self._unsent_lines = {key: rest for key, rest in self._unsent_lines.items() if key in waiting} | {
                post.id: lines[1:]
            }
            self._link.send_now(*lines[0])
            self._backlog.put_back(post)

    def _send_last_line(self, post: Post, line: Outgoing) -> None:
        """One line may carry many posts: the same text for several people, or several replies for one."""
        carried = {line.target: [post]}
        if post.private and self._lines(post) == [line]:
            carried |= self._other_recipients(post, line)
        text = line.text if len(carried) > 1 else self._with_later_replies(line, carried[line.target])
        self._link.send_now(line.command, ",".join(carried), text)
        for target, posts in carried.items():
            for each in posts:
                self._sent(target, each)

    def _with_later_replies(self, line: Outgoing, posts: list[Post]) -> str:
        """The line's text, joined with the acknowledgements that wait behind it. Those are added to `posts`."""
        text, first, limit = line.text, posts[0], text_limit(self._roster.nick, line.target)

        def fits(post: Post) -> bool:
            more = self._lines(post) if post.target == first.target and is_short_reply(post) else []
            return len(more) == 1 and len(join(text, more[0].text).encode()) <= limit

        while is_short_reply(first) and (later := self._backlog.take(fits)):
            text = join(text, self._lines(later)[0].text)
            posts.append(later)
        return text

    def _other_recipients(self, first: Post, line: Outgoing) -> dict[str, list[Post]]:
        """Others who wait for the same text, as many as one line can address."""
        others: dict[str, list[Post]] = {}
        while len(others) + 1 < self._roster.dialect.most_targets() and (
            post := self._backlog.take(lambda post: post.private and post.view == first.view and self._can_go(post))
        ):
            nick = self._target(post)
            targets = [line.target, *others]
            alike = nick and nick not in targets and self._lines(post) == [line._replace(target=nick)]
            if not (nick and alike and fits_a_line(line.command, ",".join([*targets, nick]), line.text)):
                self._backlog.put_back(post)
                break
            others[nick] = [post]
        return others

    def _sent(self, target: str, post: Post) -> None:
        self.receipts.sent(post)
        if post.private:
            self._recent_private.append((self._roster.dialect.fold(target), post))
            if self._options.voice_players and post.room:
                self._voices.want(post.room.id, target)

    def _lines(self, post: Post) -> list[Outgoing]:
        """There are none if the target has left. A spoiler is not said in the channel, but to its player by NOTICE."""
        target = self._target(post)
        owner = self._roster.nick_of(post.user) if post.user else None
        secrets = tuple(block for block in post.view if isinstance(block, Keys) and block.spoiler)
        shared = tuple(block for block in post.view if block not in secrets)
        return [
            Outgoing(command, to, text if self._options.colours else without_colours(text))
            for command, to, blocks in (("PRIVMSG", target, shared), ("NOTICE", owner, secrets))
            if target and to
            for text in render(blocks, text_limit(self._roster.nick, to))
        ]

    def _target(self, post: Post) -> str | None:
        if post.private:
            return self._roster.nick_of(post.user) if post.user else None
        room = self._roster.room(post.room.id) if post.room else None
        return room.name if room else None
