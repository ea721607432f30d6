"""From a PRIVMSG to the `Message` that the engine reads."""

import re
from collections.abc import Mapping, Sequence

import structlog
from irctokens.line import Line

from wordhall.api import EVERYWHERE, Message, Room, User, bare, tidy
from wordhall.platforms.irc.relays import Relays
from wordhall.platforms.irc.roster import Person, Roster
from wordhall.platforms.latest import keep_latest

log = structlog.get_logger()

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
        self._relays = Relays(roster)
        self._doubted: set[str] = set()

    def hear(self, line: Line) -> tuple[Person, Message] | None:
        """The message in a line, if a person said it in one of the bot's channels or to the bot."""
        # A server has no @. The host may be empty, as it is when Ergo lends a nick and cloaks are off.
        if line.command != "PRIVMSG" or len(line.params) != 2 or not line.source or "@" not in line.source:
            return None
        roster, tags = self._roster, line.tags or {}
        (target, said), nick = line.params, line.hostmask.nickname
        room = roster.room(target)
        if roster.is_me(nick) or not (room or roster.is_me(target)):
            return None
        lender = roster.present(tags.get("draft/relaymsg") or "")
        if lender and roster.relay_entry(lender):
            return self._through(lender, room, said, spoof=nick)
        person = roster.speaker(line.source, tags.get("account") or None)
        if roster.relay_entry(person):
            return self._through(person, room, said)
        self._check_for_mistaken_relay(person)
        if _BOT_TAGS & set(tags):
            return None
        if room and "msgid" in tags:
            keep_latest(self._authors, tags["msgid"], person, _MOST_REMEMBERED)
        if said.startswith(_CTCP):
            return None
        if room:
            self._relays.note(person, tidy(said))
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

    def _through(
        self, relay: Person, room: Room | None, said: str, spoof: str | None = None
    ) -> tuple[Person, Message] | None:
        """The relay's rank and account stay its own. Its address is all of theirs, for prizes and ignored masks."""
        if room is None or said.startswith(_CTCP) or not (heard := self._relays.hear(relay, room, tidy(said), spoof)):
            return None
        text, addressed = self._without_address(heard.text)
        aside = not addressed and (heard.answers_another or self._is_for_another(relay, text, {}))
        people = self._people(text)
        return relay, Message(
            heard.author, text, room, addressed=addressed, people=people, aside=aside, host=relay.host, mask=relay.mask
        )

    def _check_for_mistaken_relay(self, person: Person) -> None:
        fold = self._roster.dialect.fold
        if (nick := fold(person.nick)) in map(fold, self._roster.relays) and nick not in self._doubted:
            self._doubted.add(nick)
            log.warning(
                f"{person.nick} is not logged in to the account in relays: if it is the relay, name its mask",
                mask=person.mask,
            )

    def _without_address(self, text: str) -> tuple[str, bool]:
        opening = _FIRST_WORD.fullmatch(text)
        if opening and self._roster.is_me(opening[1].lstrip("¡¿").rstrip(".!?")):
            return opening[2], True
        return text, False

    def _is_for_another(self, author: Person, text: str, tags: Mapping[str, str]) -> bool:
        answered = self._authors.get(tags.get("+reply") or tags.get("+draft/reply") or "")
        names = [found[1] or found[2] for found in _CALLED.finditer(text)]
        if any(map(self._relays.called, names)):
            return True
        called = map(self._roster.present, names)
        return any(each and each is not author and not self._roster.is_me(each.nick) for each in (answered, *called))

    def _people(self, text: str) -> dict[str, User]:
        people, roster = dict(self._relays.named_in(text)), self._roster
        for word in text.replace(",", " ").split():
            # `alice_` is one nick and `_alice_` is another in italics, so the closest spelling wins.
            person = roster.present(word.removeprefix("@").rstrip(".!?;:"))
            if person is None and not word.isalnum():
                person = roster.present(bare(word).removeprefix("@"))
            if person and not roster.is_me(person.nick):
                people[word.lower()] = roster.user(person)
        return people


def is_master(person: Person, roster: Roster, masters: Sequence[str]) -> bool:
    return any(roster.is_named_by(master, person) for master in masters)
