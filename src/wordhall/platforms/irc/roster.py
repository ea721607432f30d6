"""Who is on the network: their nicks, accounts, channels and ranks. It knows one connection, and does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from irctokens.line import Line

from wordhall.api import BARE_NICK, RELAYED, Clock, Room, User
from wordhall.platforms.irc.dialect import Dialect
from wordhall.platforms.latest import keep_latest

# Outside its channels the bot sees no NICK or QUIT, so it cannot believe for long that a nick is the same person.
_VISITOR_SECONDS = 600
_MOST_VISITORS = 1000


@dataclass(eq=False)
class Person:
    nick: str
    account: str | None = None
    former_nick: str = ""
    """Folded. Private posts that were waiting under it follow the person."""
    address: str = "@"
    """`user@host`. Both are empty until the server has shown them."""

    @property
    def mask(self) -> str:
        return f"{self.nick}!{self.address}"

    @property
    def host(self) -> str:
        return self.address.rpartition("@")[2].lower()

    def seen_as(self, source: str) -> None:
        """Take note of `nick!user@host`. A nick alone says nothing new."""
        self.address = source.partition("!")[2] or self.address


@dataclass
class Channel:
    room: Room
    members: dict[Person, set[str]] = field(default_factory=dict)
    """The modes of each member."""


class Roster:
    def __init__(self, connection: str, clock: Clock, nick: str, relays: Sequence[str] = ()) -> None:
        self.dialect = Dialect()
        self.nick = nick
        """The bot's own."""
        self.capabilities: frozenset[str] = frozenset()
        self.relays = relays
        self._connection = connection
        self.clock = clock
        self._channels: dict[str, Channel] = {}
        self._present: dict[str, Person] = {}
        self._visitors: dict[str, tuple[Person, float]] = {}

    def is_me(self, nick: str) -> bool:
        return self.dialect.fold(nick) == self.dialect.fold(self.nick)

    def room(self, name: str) -> Room | None:
        """A channel that the bot is in."""
        channel = self._channel(name)
        return channel.room if channel else None

    def rooms(self, person: Person | None = None) -> list[Room]:
        """The channels that the bot is in, or those that it shares with somebody, in the order joined."""
        return [each.room for each in self._channels.values() if person is None or person in each.members]

    def members(self, room: Room) -> list[Person]:
        return list(self._channels[room.id].members)

    def staff_in(self, person: Person) -> frozenset[str]:
        channels = self._channels.values()
        return frozenset(each.room.server for each in channels if self.dialect.is_staff(each.members.get(person, ())))

    def modes(self, name: str, nick: str) -> set[str] | None:
        """None for somebody who is not in the channel."""
        channel, person = self._channel(name), self.present(nick)
        return channel.members.get(person) if channel and person else None

    def present(self, nick: str) -> Person | None:
        """Somebody in one of the bot's channels."""
        return self._present.get(self.dialect.fold(nick))

    def speaker(self, source: str, account: str | None) -> Person:
        """Note who has just spoken, from where, and under which account."""
        nick = source.partition("!")[0]
        if person := self.present(nick):
            person.seen_as(source)
            if account or "account-tag" in self.capabilities:
                person.account = account
            return person
        person, key = Person(nick, account), self.dialect.fold(nick)
        person.seen_as(source)
        keep_latest(self._visitors, key, (person, self.clock.now() + _VISITOR_SECONDS), _MOST_VISITORS)
        return person

    def user(self, person: Person) -> User:
        if person.account is None:
            return User(f"{BARE_NICK}{self.dialect.fold(person.nick)}", person.nick, logged_in=False)
        account = self.dialect.fold(person.account)
        return User(f"account:{account}", person.nick, inherits=f"{BARE_NICK}{account}")

    def is_named_by(self, entry: str, person: Person) -> bool:
        """An entry of `masters` or `relays` is a mask or an account."""
        if "@" in entry:
            return self.dialect.fits(entry, person.mask)
        return self.dialect.fold(entry) == self.dialect.fold(person.account or "")

    def relay_entry(self, person: Person) -> str | None:
        """The one of `relays` that they are, if any."""
        return next((entry for entry in self.relays if self.is_named_by(entry, person)), None)

    def nick_of(self, user: User) -> str | None:
        """Where a private message reaches somebody. None goes to a relay, which might repeat it to all."""
        nick = None if user.id.startswith(RELAYED) else self._nick_of(user)
        person = self.present(nick or "")
        return None if person and self.relay_entry(person) else nick

    def _nick_of(self, user: User) -> str | None:
        """An account is never guessed from a name: anyone can take that."""
        if user.id.startswith(BARE_NICK):
            nick = user.id.removeprefix(BARE_NICK)
            renamed = (each for each in self._present.values() if each.former_nick == nick)
            person = self.present(nick) or next(renamed, None)
            return person.nick if person else user.name
        nicks = [person.nick for person in self.known() if person.account and self.user(person).id == user.id]
        return user.name if user.name in nicks else next(iter(nicks), None)

    def known(self) -> list[Person]:
        """Those present, and then the latest visitors. It reads copies, so the engine's thread may call it."""
        now = self.clock.now()
        visitors = [person for person, until in reversed(self._visitors.copy().values()) if until > now]
        return [*self._present.copy().values(), *visitors]

    def follow(self, line: Line) -> None:
        """Keep up with whatever a line from the server changes."""
        nick = line.hostmask.nickname if line.source else ""
        if line.source and (person := self.present(nick)):
            person.seen_as(line.source)
        match [line.command, *line.params]:
            case ["001", me, *_]:
                self.nick = me
            case ["004", _, _, software, *_]:
                self.dialect.software = software
            case ["005", _, *tokens, _]:
                self.dialect.learn(tokens)
            case ["353", *_, channel, names]:
                for entry in names.split():
                    self._enter(channel, *self.dialect.read_name(entry))
            case ["354", _, who, account]:
                self._log_in(who, None if account == "0" else account)
            case ["JOIN", channel, *extended]:
                if self.is_me(nick):
                    self._open(channel)
                self._enter(channel, line.source or "", set())
                if extended:
                    self._log_in(nick, extended[0])
            case ["ACCOUNT", account]:
                self._log_in(nick, account)
            case ["CHGHOST", user, host] if person := self.present(nick):
                person.address = f"{user}@{host}"
            case ["PART", channel, *_]:
                self._leave(channel, nick)
            case ["KICK", channel, who, *_]:
                self._leave(channel, who)
            case ["QUIT", *_]:
                for channel in list(self._channels):
                    self._leave(channel, nick)
            case ["NICK", new, *_]:
                self._rename(nick, new)
            case ["MODE", channel, modes, *arguments]:
                for mode, who, granted in self.dialect.mode_changes(modes, arguments):
                    if self.dialect.is_rank(mode):
                        self._rank(channel, who, mode, granted)

    def _channel(self, name: str) -> Channel | None:
        return self._channels.get(self.dialect.fold(name))

    def _open(self, name: str) -> None:
        key = self.dialect.fold(name)
        self._channels[key] = Channel(Room(self._connection, key, key, name, name))

    def _enter(self, name: str, source: str, modes: set[str]) -> None:
        if channel := self._channel(name):
            key = self.dialect.fold(nick := source.partition("!")[0])
            self._visitors.pop(key, None)
            person = self._present.setdefault(key, Person(nick))
            person.seen_as(source)
            channel.members[person] = modes

    def _leave(self, name: str, nick: str) -> None:
        channel, person = self._channel(name), self.present(nick)
        if not channel or person not in channel.members:
            return
        gone = list(self._channels.pop(channel.room.id).members) if self.is_me(nick) else [person]
        for each in gone:
            del channel.members[each]
            if not self.rooms(each):
                self._present.pop(self.dialect.fold(each.nick), None)

    def _rename(self, old: str, new: str) -> None:
        if self.is_me(old):
            self.nick = new
        self._visitors.pop(self.dialect.fold(new), None)
        if person := self._present.pop(self.dialect.fold(old), None):
            person.nick, person.former_nick = new, self.dialect.fold(old)
            self._present[self.dialect.fold(new)] = person

    def _log_in(self, nick: str, account: str | None) -> None:
        if person := self.present(nick):
            person.account = None if account == "*" else account

    def _rank(self, name: str, nick: str, mode: str, granted: bool) -> None:
        channel, person = self._channel(name), self.present(nick)
        if channel and person in channel.members:
            modes = channel.members[person]
            channel.members[person] = modes | {mode} if granted else modes - {mode}
