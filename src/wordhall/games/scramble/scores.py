"""A room's Scramble tables and records."""

import re
from dataclasses import dataclass, field
from typing import get_args

from wordhall.api import (
    MEMBER,
    Note,
    Param,
    Part,
    Period,
    PlayerId,
    Refusal,
    Scoreboard,
    Takes,
    Turn,
    command,
    phrase,
    plural,
)
from wordhall.games.standings import leaders

SHORTEST_RUN = 3


@dataclass
class Feats(Note):
    kind = "scramble.feats"

    runner: PlayerId | None = None
    run: int = 0
    quickest: float | None = None


@dataclass
class Imported(Note):
    """What `wordhall import scores` has given a player. It follows them, and is restored with their score."""

    kind = "scramble.imported"

    points: dict[str, int] = field(default_factory=dict)
    """By room key."""

    def absorb(self, other: "Imported") -> None:
        for room, points in other.points.items():
            self.points[room] = self.points.get(room, 0) + points


def all_time(turn: Turn) -> Scoreboard:
    return turn.records.leaderboard("scramble", in_room=True)


def count_win(turn: Turn, seconds: float) -> Part:
    """Say what the player's point comes to, once the result is stored."""
    total = turn.records.points(all_time(turn), turn.player)
    feats, seconds = turn.records.load(Feats, turn.room.key), round(seconds, 1)
    run = feats.run + 1 if feats.runner == turn.player else 1
    record = feats.quickest is not None and seconds < feats.quickest
    turn.records.save(
        Feats(turn.player, run, seconds if record or feats.quickest is None else feats.quickest), turn.room.key
    )
    return (
        plural("That makes {count} point.", "That makes {count} points.", total),
        phrase("{run} in a row!", run=run) if run >= SHORTEST_RUN else None,
        phrase("A record time: {seconds:0.0} seconds!", seconds=float(seconds)) if record else None,
    )


def break_run(turn: Turn) -> None:
    feats = turn.records.load(Feats, turn.room.key)
    if feats.run:
        turn.records.save(Feats(quickest=feats.quickest), turn.room.key)


@command(
    "top10",
    phrase("The room's ten best at Scramble"),
    Param("period", phrase("Left out, all time"), choices=("week", "month"), optional=True),
)
def top10(turn: Turn, period: Period = "all") -> None:
    title, nobody = _headings(turn.room.name, period)
    table = leaders(turn, title, turn.records.leaderboard("scramble", period, in_room=True), 10)
    turn.reply(table if table.rows else nobody)


def _headings(room: str, period: str) -> tuple[str, str]:
    if period == "week":
        title = phrase("Scramble's best in {room} this week", room=room)
        return title, phrase("Nobody has scored at Scramble in {room} this week yet.", room=room)
    if period == "month":
        title = phrase("Scramble's best in {room} this month", room=room)
        return title, phrase("Nobody has scored at Scramble in {room} this month yet.", room=room)
    title = phrase("Scramble's best in {room}", room=room)
    return title, phrase("Nobody has scored at Scramble in {room} yet.", room=room)


@command(
    "adjust",
    phrase("Add to or take from somebody's Scramble score in this room"),
    Param("member", phrase("A player"), Takes.MEMBER),
    Param("points", phrase("Such as 5 or -5")),
    staff=True,
)
def adjust(turn: Turn, member: PlayerId, points: str) -> None:
    if not re.fullmatch("[-+−]?[0-9]{1,7}", points := points.replace(",", "")):
        raise Refusal(phrase("The points must be a whole number such as 5 or -5, of up to seven digits."))
    change = int(points.replace("−", "-"))
    for period in get_args(Period):
        in_room, in_server = (turn.records.leaderboard("scramble", period, in_room=each) for each in (True, False))
        possible = max(change, -turn.records.points(in_room, member))
        turn.records.add_points(in_room, member, possible)
        turn.records.add_points(in_server, member, max(possible, -turn.records.points(in_server, member)))
    turn.reply(
        plural(
            "{player} now has {count} point at Scramble in {room}.",
            "{player} now has {count} points at Scramble in {room}.",
            turn.records.points(all_time(turn), member),
            player=turn.name(member),
            room=turn.room.name,
        )
    )


@command("rank", phrase("Somebody's place at Scramble in this room"), MEMBER)
def rank(turn: Turn, member: PlayerId | None = None) -> None:
    player, board = member or turn.player, all_time(turn)
    points = turn.records.points(board, player)
    if not points:
        turn.reply(
            phrase("{player} at Scramble in {room}: no points yet.", player=turn.name(player), room=turn.room.name)
        )
        return
    standing = plural(
        "{player} at Scramble in {room}: number {place} with {count} point.",
        "{player} at Scramble in {room}: number {place} with {count} points.",
        points,
        player=turn.name(player),
        room=turn.room.name,
        place=turn.records.rank(board, points),
    )
    turn.reply(standing)
