"""From a PRIVMSG to the `Message` that the engine reads."""

import re
from collections.abc import Mapping, Sequence

from irctokens.line import Line

from wordhall.api import EVERYWHERE, Message, User, bare, tidy
from wordhall.platforms.irc.roster import Person, Roster

_CTCP = "\x01"
_FIRST_WORD = re.compile(r"@?([^\s:,]+)\s*[:,]?\s*(.*)")
_CALLED = re.compile(r"^([^\s:,@]+): |(?<!\S)@([^\s:,.!?]+)")
"""`bob: sorry` or `sorry @bob`. A nick by itself is not enough, since anybody can take a likely guess as their nick."""
_BOT_TAGS = {"bot", "draft/bot", "inspircd.org/bot"}
_MOST_REMEMBERED = 2000


class Hearing:
    def __init__(self, roster: Roster, masters: Sequence[str]) -> None:
        self._roster = roster
        self._masters = masters
        self._authors: dict[str, Person] = {}
        """Who said each recent line, by the server's id for it. The bot's own lines are not among them."""

    def hear(self, line: Line) -> tuple[Person, Message] | None:
        """The message in a line, if a person said it in one of the bot's channels or to the bot."""
        if line.command != "PRIVMSG" or len(line.params) != 2 or not line.source or not line.hostmask.hostname:
            return None
        roster, tags = self._roster, line.tags or {}
        (target, said), nick = line.params, line.hostmask.nickname
        room = roster.room(target)
        if roster.is_me(nick) or _BOT_TAGS & set(tags) or not (room or roster.is_me(target)):
            return None
        person = roster.speaker(line.source, tags.get("account") or None)
        if room and "msgid" in tags:
            self._remember(tags["msgid"], person)
        if said.startswith(_CTCP):
            return None
        text, addressed = self._without_address(tidy(said))
        return person, Message(
            author=roster.user(person),
            text=text,
            room=room,
            addressed=addressed,
            staff_in=EVERYWHERE if is_master(person, roster, self._masters) else roster.staff_in(person),
            people=self._people(text),
            home=None if room else next(iter(roster.rooms(person) or roster.rooms()), None),
            aside=room is not None and not addressed and self._is_for_another(person, text, tags),
            host=person.host,
            mask=person.mask,
        )

    def _remember(self, message_id: str, author: Person) -> None:
        self._authors[message_id] = author
        if len(self._authors) > _MOST_REMEMBERED:
            del self._authors[next(iter(self._authors))]

    def _without_address(self, text: str) -> tuple[str, bool]:
        opening = _FIRST_WORD.fullmatch(text)
        if opening and self._roster.is_me(opening[1].lstrip("¡¿").rstrip(".!?")):
            return opening[2], True
        return text, False

    def _is_for_another(self, author: Person, text: str, tags: Mapping[str, str]) -> bool:
        answered = self._authors.get(tags.get("+reply") or tags.get("+draft/reply") or "")
        called = (self._roster.present(found[1] or found[2]) for found in _CALLED.finditer(text))
        return any(each and each is not author and not self._roster.is_me(each.nick) for each in (answered, *called))

    def _people(self, text: str) -> dict[str, User]:
        people, roster = {}, self._roster
        for word in text.replace(",", " ").split():
            # `alice_` is one nick and `_alice_` is another in italics, so the closest spelling wins.
            person = roster.present(word.removeprefix("@").rstrip(".!?;:"))
            if person is None and not word.isalnum():
                person = roster.present(bare(word).removeprefix("@"))
            if person and not roster.is_me(person.nick):
                people[word.lower()] = roster.user(person)
        return people


def is_master(person: Person, roster: Roster, masters: Sequence[str]) -> bool:
    dialect = roster.dialect
    account = person.account and dialect.fold(person.account)
    return any(
        dialect.fits(master, person.mask) if "@" in master else dialect.fold(master) == account for master in masters
    )
