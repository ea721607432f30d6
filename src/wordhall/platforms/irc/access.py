"""Who may play in a channel: those who are in it, unless a ban or a quiet keeps them from speaking there."""

from collections import defaultdict
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from irctokens.line import Line

from wordhall.api import Barred, Clearance, Room, User
from wordhall.platforms.irc.bans import BAN, EXCEPTION, QUIET, BanLists, Identity, matches
from wordhall.platforms.irc.roster import Person, Roster

_LISTED = {"367": BAN, "348": EXCEPTION}


class Access:
    """Lines reach the roster through `follow`, since a kick has to be seen before its victim is forgotten."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._lists: dict[Room, BanLists] = defaultdict(lambda: BanLists(roster.dialect))
        self._harmless: WeakKeyDictionary[Person, dict[Room, set[str]]] = WeakKeyDictionary()
        """Bans that somebody has spoken in spite of. Some servers show their exceptions to operators only."""
        self._allowed_on_leaving: dict[Room, set[str]] = {}
        """User ids. They stand for a channel from when the bot is put out of it until it has read the lists again."""

    @property
    def is_reading_lists(self) -> bool:
        return not all(self._lists[room].complete for room in self._roster.rooms())

    def modes_to_list(self) -> str:
        """Bans come last, so that the end of their list is the end of all."""
        return "".join(mode for mode in (EXCEPTION, QUIET) if self._roster.dialect.is_list(mode)) + BAN

    def rooms_open_to(self, person: Person) -> frozenset[Room] | None:
        """None until the bot has read the lists of the person's channels."""
        user = self._roster.user(person)
        rooms = {room for room, allowed in self._allowed_on_leaving.items() if user.id in allowed}
        for room in self._roster.rooms(person):
            if not (self._lists[room].complete or room in self._allowed_on_leaving):
                return None
            if self._lists[room].complete and self._may_speak(person, room):
                rooms.add(room)
        return frozenset(rooms)

    def clearance(self, user: User, room: Room) -> Clearance:
        """Accounts are asked for before the lists, so once those have come, nobody is missed for want of theirs."""
        roster = self._roster
        person = roster.present(roster.nick_of(user) or "")
        if person is None or roster.user(person).id != user.id:
            return Clearance(False if self._lists[room].complete else None)
        rooms = self.rooms_open_to(person)
        return Clearance(None if rooms is None else room in rooms, person.host, person.mask)

    def spoke(self, person: Person, room: Room) -> None:
        if self._roster.modes(room.id, person.nick) == set() and (bans := self._lists[room].against(_identity(person))):
            self._harmless.setdefault(person, {})[room] = bans

    def follow(self, line: Line) -> list[Barred]:
        """Pass a line on to the roster, and return those whom it shuts out."""
        barred = self._note_leaving(line)
        self._roster.follow(line)
        match [line.command, *line.params]:
            case ["367" | "348" as numeric, _, name, entry, *_] if room := self._roster.room(name):
                self._lists[room].change(_LISTED[numeric], entry, True)
            case ["728", _, name, _, entry, *_] if room := self._roster.room(name):
                self._lists[room].change(QUIET, entry, True)
            case ["368", _, name, *_] if room := self._roster.room(name):
                self._lists[room].complete = True
                self._allowed_on_leaving.pop(room, None)
            case ["MODE", name, modes, *arguments] if room := self._roster.room(name):
                concerned = dict.fromkeys(self._change_modes(room, modes, arguments))
                people = (each for each in concerned if not self._roster.is_me(each.nick))
                barred += [self._barred(each, room) for each in people if not self._may_speak(each, room)]
        return barred

    def _note_leaving(self, line: Line) -> list[Barred]:
        if line.command == "KICK" and len(line.params) > 1:
            nick = line.params[1]
        elif line.command == "PART" and line.params and line.source:
            nick = line.hostmask.nickname
        else:
            return []
        room, person = self._roster.room(line.params[0]), self._roster.present(nick)
        if room and self._roster.is_me(nick):
            allowed = {self._roster.user(each).id for each in self._roster.members(room) if self._may_speak(each, room)}
            self._allowed_on_leaving.setdefault(room, allowed)
            self._lists.pop(room, None)
        elif room and person and line.command == "KICK":
            return [self._barred(person, room)]
        return []

    def _change_modes(self, room: Room, modes: str, arguments: list[str]) -> Iterator[Person]:
        """Update the lists, and yield the members who may be worse off."""
        dialect = self._roster.dialect
        for mode, argument, added in dialect.mode_changes(modes, arguments):
            if dialect.is_rank(mode):
                if not added and (person := self._roster.present(argument)):
                    yield person
            elif mode in (BAN, QUIET, EXCEPTION) and dialect.is_list(mode):
                self._lists[room].change(mode, argument, added)
                if added != (mode == EXCEPTION):
                    for person in self._roster.members(room):
                        if matches(argument, _identity(person), dialect):
                            self._harmless.get(person, {}).pop(room, None)
                            yield person

    def _may_speak(self, person: Person, room: Room) -> bool:
        """Voice and every higher rank override a ban."""
        if self._roster.modes(room.id, person.nick):
            return True
        return self._lists[room].against(_identity(person)) <= self._harmless.get(person, {}).get(room, set())

    def _barred(self, person: Person, room: Room) -> Barred:
        return Barred(self._roster.user(person), room.server, room.id)


def _identity(person: Person) -> Identity:
    return Identity(person.mask, person.account)
