"""How a server's players did each day, for its recap."""

from dataclasses import dataclass

from wordhall.api import Note, PlayerId, Scoreboard, Turn
from wordhall.games.deck import per_language


@dataclass
class GroupStreak(Note):
    """The days running on which somebody in a server has solved the word."""

    kind = "wordle.group"

    day: int = 0
    length: int = 0


def group(turn: Turn, day: int, score: str) -> Scoreboard:
    """Those who finished a day's game with one score, such as `4/6`."""
    return Scoreboard(
        per_language(turn, f"wordle {day} {score}"), turn.room.server_key, expires_at=turn.calendar.end_of(day + 2)
    )


def count_in(turn: Turn, player: PlayerId, day: int, score: str, *, solved: bool) -> None:
    turn.records.add_points(group(turn, day, score), player, 1)
    streak = turn.records.load(GroupStreak, owner := per_language(turn, turn.room.server_key))
    if solved and streak.day < day:
        unbroken = streak.day == day - 1 or turn.records.nothing_missed_since(streak.day)
        turn.records.save(GroupStreak(day, streak.length * unbroken + 1), owner)
