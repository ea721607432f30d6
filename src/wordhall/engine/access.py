"""Whether the author of a message may act in a room."""

from collections.abc import Iterable
from enum import Enum, auto
from fnmatch import fnmatchcase

from wordhall.api import EVERYWHERE, Message, PlayerId, Room, phrase
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.batch import Batch
from wordhall.engine.places import room_at, room_id
from wordhall.engine.ratings import recompute
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.settings import settings_of
from wordhall.store.schema import MatchRow, PlayerRow


class Shut(Enum):
    """Why a room is shut to somebody."""

    IGNORED = auto()
    SILENT = auto()
    """Staff have silenced the bot there, for everybody."""
    BARRED = auto()


def shut_out_of(room: Room, why: Shut) -> str:
    if why is Shut.SILENT:
        return phrase("I'm switched off in {room}.", room=room.full_name)
    if why is Shut.IGNORED:
        return phrase("Staff have told me to ignore you in {server}.", server=room.server_name)
    return phrase("You aren't in {room}, so you can't play there.", room=room.full_name)


def has_pass(message: Message | None) -> bool:
    """Whether it comes from a screen that `screen` gave out, which is for one room's games alone."""
    return isinstance(message, ScreenMessage) and message.pass_key is not None


class Access:
    def __init__(self, batch: Batch, connection: str, message: Message, author: PlayerRow | None) -> None:
        self._batch = batch
        self._connection = connection
        self._message = message
        self._author = author
        self._sanctions = Sanctions(batch.tables, batch.now)
        self.former_selves = self._sanctions.former_selves(connection, message.author, message.host)

    def shut(self, room: Room) -> Shut | None:
        settings, message = settings_of(self._batch.tables, room.server_key), self._message
        own = self._sanctions.kinds_in(room, self._author.id) if self._author else set()
        ignored = (
            (own and Kind.IGNORED in own)
            or (self.former_selves and Kind.IGNORED in self._sanctions.kinds_in(room, *self.former_selves))
            or (message.mask and settings.ignored_masks and self._fits_one_of(settings.masks_in_force(self._batch.now)))
        )
        if ignored and message.staff_in is not EVERYWHERE:
            return Shut.IGNORED
        may_enter = self._may_enter(room)
        if may_enter is False or (own and (Kind.BANNED in own or (Kind.BARRED in own and not may_enter))):
            return Shut.BARRED
        return Shut.SILENT if settings.is_silent(room) else None

    def reaches(self, row: MatchRow) -> bool:
        """A room's screen has nothing to do with the shared games of any other room."""
        room = self._message.room
        return not (room and has_pass(self._message)) or row.held_by_room in (None, room_id(room))

    def note_whereabouts(self) -> None:
        """Store what the platform says, for whatever cannot ask it: a prize, a screen, a linked account elsewhere."""
        author, message = self._author, self._message
        if author is None:
            return
        if message.room and not isinstance(message, ScreenMessage):
            if self._batch.tables.sanctions.group(author.id):
                self._sanctions.lift(author.id, Kind.BARRED, message.room)
        elif message.may_enter is not None:
            places = {author.room, *(row.room for row in self._batch.matches.of_player(author.id))}
            # A screen's platform was asked about the screen's room alone.
            for place in places & {room_id(message.room)} if message.room else places:
                if place:
                    self._note(author.id, room_at(self._batch.tables, place))

    def pass_on_disqualification(self, player: PlayerId, room: Room) -> None:
        """A board can only leave out a player, so the one behind a new nick is disqualified in turn."""
        for kind in self._sanctions.kinds_in(room, *self.former_selves) & {Kind.DISQUALIFIED, Kind.OFF_GLOBAL_BOARDS}:
            is_new = kind not in self._sanctions.kinds_in(room, player)
            self._sanctions.impose(player, Kind(kind), room)
            if is_new:
                recompute(self._batch, self._batch.tables.ratings.group(player))

    def _note(self, player: PlayerId, room: Room) -> None:
        if (may_enter := self._may_enter(room)) is True:
            self._sanctions.lift(player, Kind.BARRED, room)
        elif may_enter is False:
            self._sanctions.impose(player, Kind.BARRED, room, here=True)

    def _may_enter(self, room: Room) -> bool | None:
        rooms = self._message.may_enter
        if isinstance(self._message, ScreenMessage) and room != self._message.room:
            return None
        return None if rooms is None or room.connection != self._connection or not room.id else room in rooms

    def _fits_one_of(self, masks: Iterable[str]) -> bool:
        # A bracket is a letter of a nick, and not the start of a set as it is to fnmatch.
        return any(fnmatchcase(self._message.mask.lower(), mask.replace("[", "[[]")) for mask in masks)
