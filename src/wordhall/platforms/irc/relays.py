"""The people behind a relay: a bot that repeats what is said on Matrix, Discord or elsewhere."""

import re
from collections import deque
from collections.abc import Mapping
from hashlib import sha256
from string import punctuation
from typing import NamedTuple

from wordhall.api import RELAYED, Room, User
from wordhall.platforms.irc.roster import Person, Roster
from wordhall.platforms.latest import keep_latest

_NETWORK = r"(?P<network>[\w.-]{1,20})"
_FORMS = (
    re.compile(rf"(?:[\[(]{_NETWORK}[\])] ?)?<(?P<name>.{{1,120}}?)>:? (?P<text>.+)"),  # [discord] <cy> pastel
    re.compile(rf"(?P<name>[^:]{{1,120}}?) \({_NETWORK}\): (?P<text>.+)"),  # cy (discord): pastel
    re.compile(r"@(?P<name>[^:]{1,120}): (?P<text>.+)"),  # @cy: pastel
)
_WITH_NETWORK = re.compile(rf"(?P<name>.+)[/@]{_NETWORK}")
_COMMAND_FOLLOWS = re.compile(r"Command sent from \w+ by (?P<name>.+):")
"""discord-irc says this, and then the command on a line of its own."""
_EDIT = re.compile(r"\* |.*\(edited\)$")
_QUOTE = re.compile(r" \(re @(?P<name>[^:]*):.*")
_JOINERS = re.compile("[\u200c\u200d]")
_RELAY_ITSELF = "system"
"""The name under which matterbridge reports joins and parts."""
_LONGEST_NAME, _LONGEST_NETWORK = 40, 20
_MOST_NAMES, _MOST_LINES = 200, 20
_ECHO_SECONDS = 10


class Relayed(NamedTuple):
    author: User
    text: str
    answers_another: bool


class _Said(NamedTuple):
    name: str
    network: str
    text: str


class Relays:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._recent: dict[str, User] = {}
        """The latest to speak, by their names in lower case, with and without the network."""
        self._announced: dict[tuple[str, Room], str] = {}
        """Whose command a relay's next line is."""
        self._said_here: deque[tuple[str, str, float]] = deque(maxlen=_MOST_LINES)

    def hear(self, relay: Person, room: Room, text: str, spoof: str | None = None) -> Relayed | None:
        """Who is speaking in a tidied line, unless it is the relay. With RELAYMSG, it lends them a nick: `spoof`."""
        entry = self._roster.relay_entry(relay) or ""
        said = _named(spoof, "", text) if spoof else self._read(entry, room, text)
        if said is None or said.name == _RELAY_ITSELF or _EDIT.match(said.text) or self._is_echo(said):
            return None
        author = _user(entry, relay, said)
        self._remember(author)
        if quote := _QUOTE.search(said.text):
            return Relayed(author, said.text[: quote.start()], not self._roster.is_me(quote["name"]))
        return Relayed(author, said.text, False)

    def note(self, person: Person, text: str) -> None:
        """Somebody on IRC has spoken. Where two relays meet, that can come back."""
        self._said_here.append((person.nick, text, self._roster.clock.now()))

    def called(self, name: str) -> User | None:
        return self._recent.get(name.lower())

    def named_in(self, text: str) -> Mapping[str, User]:
        """After the first word only, or whoever took the name `crane` would spoil that guess for all."""
        rest = text.lower().partition(" ")[2]
        return {name: user for name, user in self._recent.items() if name in rest}

    def _read(self, entry: str, room: Room, text: str) -> _Said | None:
        announced = self._announced.pop((entry, room), None)
        if found := _COMMAND_FOLLOWS.fullmatch(text):
            self._announced[entry, room] = found["name"]
            return None
        if announced:
            return _named(announced, "", text)
        found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
        return _named(found["name"], found.groupdict().get("network") or "", found["text"]) if found else None

    def _is_echo(self, said: _Said) -> bool:
        since = self._roster.clock.now() - _ECHO_SECONDS
        lately = ((nick, text) for nick, text, at in self._said_here if at > since)
        return self._roster.is_me(said.name) or (said.name, said.text) in lately

    def _remember(self, user: User) -> None:
        for name in (user.name.lower(), user.name.lower().rpartition("/")[0]):
            keep_latest(self._recent, name, user, _MOST_NAMES)


def _named(name: str, network: str, text: str) -> _Said:
    name = _JOINERS.sub("", name).strip()
    if not network and (found := _WITH_NETWORK.fullmatch(name)):
        name, network = found["name"], found["network"]
    return _Said(name, network, text)


def _user(entry: str, relay: Person, said: _Said) -> User:
    """The name says where they are, as in `cy/discord`, so that nobody takes them for the `cy` who is on IRC."""
    key = repr((entry.lower(), said.network.casefold(), said.name.casefold()))
    # A reply begins with the name, and `!op mallory` from the bot would be an order to services.
    name = said.name.lstrip(punctuation + " ")[:_LONGEST_NAME] or "_"
    where = said.network or relay.nick[:_LONGEST_NETWORK]
    return User(RELAYED + sha256(key.encode()).hexdigest()[:24], f"{name}/{where}", logged_in=False)
