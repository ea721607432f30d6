"""Decides what each line of the connection's budget is spent on.

A post may take several lines, and one line may carry several posts. So lanes take turns line by line: after each line,
an unfinished post returns to the front of its lane.
"""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import structlog

from wordhall.api import Hall, Post, Urgency, phrase, view
from wordhall.platforms.irc.lines import Lines, Outgoing
from wordhall.platforms.irc.link import Link, fits_a_line, text_limit
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.receipts import Receipts
from wordhall.platforms.irc.render import join
from wordhall.platforms.irc.roster import Roster
from wordhall.platforms.irc.voices import Voices
from wordhall.platforms.irc.waiting import Waiting, is_short_reply

log = structlog.get_logger()

_IDLE_SECONDS = 1
_ROUNDS_AT_ONCE, _LINES_FOR_A_ROUND = 3, 8
"""A round that nobody is watching begins only as often as the budget has room for all of its lines, and two more."""
_HOLD_SECONDS = 60
"""How long private messages to somebody wait after numeric 707. Solanum allows one new target a minute."""


class LineScheduler:
    def __init__(self, hall: Hall, backlog: Waiting, link: Link, roster: Roster, options: IrcOptions) -> None:
        self._hall = hall
        self._backlog = backlog
        self._link = link
        self._roster = roster
        self._options = options
        self.receipts = Receipts(hall, backlog, link)
        self._voices = Voices(roster, hall.connection)
        self._lines = Lines(hall, roster, options, link.budget)
        self._new_rounds = link.budget.share(_ROUNDS_AT_ONCE, 1 / _LINES_FOR_A_ROUND)
        self._recent_private: deque[tuple[str, Post]] = deque(maxlen=100)
        self._held_until: dict[str, float] = {}

    async def run(self) -> NoReturn:
        while True:
            # Choosing each line at the last moment lets an urgent post overtake, and a stale one expire.
            await self._link.ready()
            if not self.send_next():
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._link.budget.until_full() or _IDLE_SECONDS):
                        await self._backlog.changed()
            await self._link.drain()

    def send_next(self) -> bool:
        """Spend the line that the budget has. Returns False if nothing wants it."""
        self._lines.look_at(self._backlog)
        if self._voices and not any(post.urgency is Urgency.TIMED for post in self._backlog):
            self._voices.grant(self._link)
        elif self.receipts.overdue or not (post := self._backlog.take_turn(self._is_due)):
            return self.receipts.ask()
        else:
            self._send_a_line_of(post)
        return True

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

    def _is_due(self, post: Post) -> bool:
        """What can wait goes out only while the budget is full, so the burst is always there for a reply or a clock."""
        if self._backlog.can_wait(post) and not self._link.budget.is_full():
            return False
        return self._can_go(post) and not (self._backlog.opens_unwatched_round(post) and self._new_rounds.delay())

    def _can_go(self, post: Post) -> bool:
        if self._lines.would_split_a_grid(post):
            return False
        if post.private:
            return self._held_until.get(post.target, 0) <= self._hall.clock.now()
        fold = self._roster.dialect.fold
        rejoining = (
            post.room and not self._roster.room(post.room.id) and post.room.id in map(fold, self._options.channels)
        )
        return not rejoining

    def _send_a_line_of(self, post: Post) -> None:
        """One line may carry many posts: the same text for several people, or several replies for one."""
        if not (lines := self._lines.of(post)):
            self._hall.done(post)
            return
        line = lines[0]
        carried = {line.target: [post]} | (self._other_recipients(post, line) if post.private else {})
        is_alone = len(carried) == len(lines) == 1
        text = self._with_later_replies(line, carried[line.target]) if is_alone else line.text
        self._link.send_now(line.command, ",".join(carried), text)
        if post.urgency is Urgency.SPARE:
            self._new_rounds.spend()
        for target, posts in carried.items():
            for each in posts:
                if self._lines.tick_off(each):
                    self._backlog.put_back(each)
                else:
                    self._sent(target, each)

    def _with_later_replies(self, line: Outgoing, posts: list[Post]) -> str:
        """The line's text, joined with the acknowledgements that wait behind it. Those are added to `posts`."""
        text, first, limit = line.text, posts[0], text_limit(self._roster.nick, line.target)

        def fits(post: Post) -> bool:
            more = self._lines.of(post) if post.target == first.target and is_short_reply(post) else []
            return len(more) == 1 and len(join(text, more[0].text).encode()) <= limit

        while is_short_reply(first) and (later := self._backlog.take(fits)):
            text = join(text, self._lines.of(later)[0].text)
            posts.append(later)
        return text

    def _other_recipients(self, first: Post, line: Outgoing) -> dict[str, list[Post]]:
        """Others who wait for the same text, as many as one line can address."""
        others: dict[str, list[Post]] = {}

        def is_alike(post: Post) -> bool:
            if not (post.private and post.view == first.view and self._can_go(post) and (own := self._lines.of(post))):
                return False
            targets = [line.target, *others]
            return (
                own[0].target not in targets
                and own[0] == line._replace(target=own[0].target)
                and fits_a_line(line.command, ",".join([*targets, own[0].target]), line.text)
            )

        while len(others) + 1 < self._roster.dialect.most_targets() and (post := self._backlog.take(is_alike)):
            others[self._lines.of(post)[0].target] = [post]
        return others

    def _sent(self, target: str, post: Post) -> None:
        self.receipts.sent(post)
        if post.private:
            self._recent_private.append((self._roster.dialect.fold(target), post))
            if self._options.voice_players and post.room:
                self._voices.want(post.room.id, target)
