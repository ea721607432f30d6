"""On IRC, an id is a name in the network's own lower case."""

import re

from wordhall.api import BARE_NICK, LONGEST_NAME, Room, User, listed
from wordhall.platforms.ids import Ids
from wordhall.platforms.irc.dialect import Dialect
from wordhall.platforms.irc.options import IrcOptions

_CASEMAPPINGS = ("rfc1459", "ascii", "rfc8265")
_NICK = re.compile(r"[^\s,*?!@:#<>]+")


class IrcIds(Ids):
    def has_room(self, options: IrcOptions, server: str, room: str) -> bool:
        fold, channel = Dialect().fold, _channel(room)
        # To the engine each channel is a server, while people use that word for the network.
        servers = (self.connection, self.connection.partition(".")[2], options.host, channel, channel[1:])
        return fold(channel) in map(fold, options.channels) and fold(server) in map(fold, servers)

    def room(self, server: str, room: str) -> Room:
        key = self._folded(channel := _channel(room))
        return Room(self.connection, key, key, channel, channel)

    def accounts(self, name: str) -> list[User]:
        nick = name.lstrip("~&@%+")  # the marks of rank in a list of names
        if not _NICK.fullmatch(nick) or len(nick) > LONGEST_NAME:
            raise ValueError(f"{name[:LONGEST_NAME]!r} cannot be a nick on IRC")
        folded = self._folded(nick)
        return [User(f"account:{folded}", nick), User(BARE_NICK + folded, nick, logged_in=False)]

    def _folded(self, name: str) -> str:
        spellings = set()
        for mapping in [self.casemapping] if self.casemapping else _CASEMAPPINGS:
            dialect = Dialect()
            dialect.learn([f"CASEMAPPING={mapping}"])
            spellings.add(dialect.fold(name))
        if len(spellings) > 1:
            raise ValueError(
                f"networks differ on the lower case of {name!r}; "
                f"add --casemapping with the CASEMAPPING that yours announces: {listed(_CASEMAPPINGS, 'or')}"
            )
        return spellings.pop()


def _channel(room: str) -> str:
    return room if room[0] in "#&+!" else f"#{room}"
