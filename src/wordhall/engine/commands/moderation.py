"""The chat commands with which staff deal with people, and with where the bot plays."""

import re
from datetime import UTC, datetime

from wordhall.api import (
    DAY,
    SWITCH,
    Entry,
    Param,
    PlayerId,
    Refusal,
    Span,
    Style,
    Table,
    Takes,
    command,
    duration,
    listed,
    phrase,
    plural,
)
from wordhall.engine.arguments import MemberOrMask
from wordhall.engine.audit import latest
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.staff import Staff
from wordhall.engine.turn import GameTurn

LATEST_ACTIONS = 15
MOST_LISTED = 30
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}

_WHOM = Param("member", phrase("A player"), Takes.MEMBER)
_WHOM_OR_MASK = MemberOrMask("member", phrase("A player, or on IRC a mask"), Takes.MEMBER)


def _named(turn: GameTurn, target: PlayerId | str) -> Span | str:
    return target if isinstance(target, str) else turn.name(target)


def _for_how_long(seconds: float) -> str:
    return plural("{count} day", "{count} days", round(seconds / DAY)) if seconds >= 2 * DAY else duration(seconds)


@command(
    "ignore",
    phrase("Take nothing from somebody in this server"),
    _WHOM_OR_MASK,
    Param("duration", phrase("Such as 10m, 2h or 7d. Left out, for good"), optional=True),
    staff=True,
)
def ignore(turn: GameTurn, member: PlayerId | str, duration: str = "") -> None:
    found = re.fullmatch("([1-9][0-9]{0,3})([smhdw])", duration)
    if duration and not found:
        raise Refusal(phrase("A duration is written as 10m, 2h or 7d."))
    seconds = int(found[1]) * _UNITS[found[2]] if found else None
    Staff(turn).ignore(member, seconds)
    who, server = _named(turn, member), turn.room.server_name
    if seconds:
        turn.reply(
            phrase("I'll ignore {who} in {server} for {time}.", who=who, server=server, time=_for_how_long(seconds))
        )
    else:
        turn.reply(phrase("I'll ignore {who} in {server} from now on.", who=who, server=server))


@command("unignore", phrase("Listen to somebody again"), _WHOM_OR_MASK, staff=True)
def unignore(turn: GameTurn, member: PlayerId | str) -> None:
    Staff(turn).unignore(member)
    turn.reply(phrase("{who} can play in {server} again.", who=_named(turn, member), server=turn.room.server_name))


@command("ignored", phrase("Who is ignored or disqualified in this server"), staff=True)
def ignored(turn: GameTurn) -> None:
    def how_long(until: float | None) -> str:
        return (
            phrase("ignored") if until is None else phrase("ignored for {time}", time=_for_how_long(until - turn.now))
        )

    sanctions = Sanctions(turn.batch.tables, turn.now)
    masks = turn.settings.masks_in_force(turn.now)
    rows: list[tuple[PlayerId | str, str]] = [
        *((row.player, how_long(row.until)) for row in sanctions.listed(Kind.IGNORED, turn.room)),
        *((mask, how_long(until)) for mask, until in masks.items()),
        *((row.player, phrase("disqualified")) for row in sanctions.listed(Kind.DISQUALIFIED, turn.room)),
    ]
    server, more = turn.room.server_name, len(rows) - MOST_LISTED
    if not rows:
        turn.reply(phrase("Nobody is ignored or disqualified in {server}.", server=server))
        return
    entries = (Entry(who if isinstance(who, str) else turn.name(who).text, what) for who, what in rows[-MOST_LISTED:])
    turn.reply(
        Table(phrase("Sanctions in {server}", server=server), tuple(entries), ranked=False),
        plural("There is {count} more.", "There are {count} more.", more) if more > 0 else None,
    )


@command("disqualify", phrase("Take somebody off this server's boards and payouts"), _WHOM, staff=True)
def disqualify(turn: GameTurn, member: PlayerId) -> None:
    Staff(turn).disqualify(member)
    player, server = turn.name(member), turn.room.server_name
    turn.reply(
        phrase("{player} is off the boards and payouts of {server}.", player=player, server=server),
        phrase("That goes for the global boards too.") if turn.master else None,
    )


@command("reinstate", phrase("Put somebody back on the boards, with all that they had"), _WHOM, staff=True)
def reinstate(turn: GameTurn, member: PlayerId) -> None:
    Staff(turn).reinstate(member)
    player, server = turn.name(member), turn.room.server_name
    turn.reply(phrase("{player} is back on the boards of {server}.", player=player, server=server))


@command("set all", phrase("Silence the bot in this room, but for staff commands, or undo that"), SWITCH, staff=True)
def set_all(turn: GameTurn, switch: str) -> None:
    room = turn.room.name
    if switch == "on":
        turn.reply(phrase("I'm back in {room}.", room=room))
    else:
        turn.reply(phrase("I'll be silent in {room} until {command}.", room=room, command=turn.typed("set all on")))
    Staff(turn).silence_room(silent=switch == "off")


@command(
    "rooms only",
    phrase("Play in these rooms alone"),
    Param("rooms", phrase("One or more rooms"), Takes.TEXT),
    staff=True,
)
def rooms_only(turn: GameTurn, rooms: str) -> None:
    # Mentions may follow each other without a space.
    names = Staff(turn).limit_rooms(rooms.replace(",", " ").replace("><", "> <").split())
    turn.reply(phrase("In {server} I now play only in {rooms}.", server=turn.room.server_name, rooms=listed(names)))


@command("rooms all", phrase("Play in every room, new ones included"), staff=True)
def rooms_all(turn: GameTurn) -> None:
    turn.reply(phrase("In {server} I now play in every room.", server=turn.room.server_name))
    Staff(turn).limit_rooms(None)


@command("audit", phrase("The latest staff actions, in private"), staff=True, private=True)
def audit(turn: GameTurn) -> None:
    server = turn.room.server_name
    rows = tuple(
        Entry(
            f"{datetime.fromtimestamp(row.at, UTC):%Y-%m-%d %H:%M} UTC",
            phrase(
                "{who} in {room}: {action}",
                who=Span(row.actor, Style.NAME),
                room=row.room,
                action=Span(row.action, Style.COMMAND),
            ),
        )
        for row in latest(turn, LATEST_ACTIONS)
    )
    title = phrase("Staff actions in {server}, latest first", server=server)
    nothing = phrase("Staff have done nothing in {server} yet.", server=server)
    turn.tell(turn.player, Table(title, rows, ranked=False) if rows else nothing)
    if not turn.private:
        turn.reply(turn.you, phrase("I've sent it to you in private."))


COMMANDS = (ignore, unignore, ignored, disqualify, reinstate, set_all, rooms_only, rooms_all, audit)
