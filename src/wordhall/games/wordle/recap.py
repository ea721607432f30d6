"""After midnight, a room hears how yesterday went."""

from dataclasses import dataclass

from wordhall.api import SWITCH, Entry, Match, Table, Turn, command, phrase, plural, strong, text
from wordhall.games.deck import per_language
from wordhall.games.wordle.board import GUESSES, revealed
from wordhall.games.wordle.solo import Solo
from wordhall.games.wordle.tally import GroupStreak, group
from wordhall.games.wordle.words import next_word_at, stored_word, title_of, yesterday_in

CHECK_SECONDS = 10
LONGEST_WAIT = 2 * 3600
"""A game on a connection that is down can stay open for long. After this, the recap goes ahead without the word."""
MOST_NAMED = 30


@dataclass
class Recap(Match):
    kind = "wordle.recap"

    def wake(self, turn: Turn) -> None:
        turn, day = turn.renew(self), yesterday_in(turn)
        in_play = any(game.daily and game.day == day for game in turn.everywhere(Solo))
        if in_play and turn.now < turn.calendar.end_of(day) + LONGEST_WAIT:
            self.wake_at = turn.now + CHECK_SECONDS
            return
        self.wake_at = next_word_at(turn)
        scores = [f"{guesses}/{GUESSES}" for guesses in (*range(1, GUESSES + 1), "X")]
        rows = [Entry(score, names) for score in scores if (names := _names(turn, day, score))]
        if not rows:
            return
        word = stored_word(turn, day)
        answer = None if in_play or not word else revealed(turn, word)
        streak = turn.records.load(GroupStreak, per_language(turn, turn.room.server_key))
        length = streak.length - (streak.day > day) if rows[0].name != scores[-1] else 0
        turn.say(
            text(phrase("Yesterday's {title}.", title=strong(title_of(day, daily=True))), answer),
            Table("", tuple(rows), ranked=False),
            plural("Group streak: {count} day.", "Group streak: {count} days.", length),
        )

    def resume(self, turn: Turn, since: float) -> None:
        if (self.wake_at or 0) > turn.now + CHECK_SECONDS or self.wake_at is None:  # the zone may have changed
            self.wake_at = next_word_at(turn)


def _names(turn: Turn, day: int, score: str) -> str:
    names = list(turn.names(dict(turn.records.top(group(turn, day, score), MOST_NAMED + 1))).values())
    named = ", ".join(names[:MOST_NAMED])
    return phrase("{players} and others", players=named) if len(names) > MOST_NAMED else named


@command("wordle recap", phrase("Post yesterday's results here after midnight"), SWITCH, staff=True)
def recap(turn: Turn, switch: str) -> None:
    current = turn.find(Recap)
    if switch == "on" and not current:
        turn.begin(Recap(wake_at=next_word_at(turn)))
    elif switch == "off" and current:
        turn.end(current)
    if switch == "on":
        turn.reply(phrase("The daily recap is on in {room}.", room=turn.room.name))
    else:
        turn.reply(phrase("The daily recap is off in {room}.", room=turn.room.name))
