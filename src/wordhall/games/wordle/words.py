"""The word of the day, and words to practise on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordhall.api import Countdown, Note, Turn, phrase
from wordhall.games.deck import Deck, per_language
from wordhall.games.wordle.board import LETTERS
from wordhall.words import ListTooSmall

_DAY_ZERO = 18_797  # 19 June 2021, so that the numbers are those that Wordle players know


@dataclass
class DailyWord(Note):
    kind = "wordle.word"

    word: str = ""
    spares: list[str] = field(default_factory=list)
    """For the servers that have blocked it."""


def today_in(turn: Turn) -> int:
    return turn.calendar.day_of(turn.now)


def yesterday_in(turn: Turn) -> int:
    """A change of zone may have left a number out."""
    calendar, today = turn.calendar, today_in(turn)
    return calendar.day_of(calendar.end_of(today - 1) - 1)


def next_word_at(turn: Turn) -> float:
    return turn.calendar.end_of(today_in(turn))


def next_word(turn: Turn) -> Countdown:
    return Countdown(next_word_at(turn), label=phrase("Next word"))


def title_of(day: int, *, daily: bool) -> str:
    return phrase("Wordle {number}", number=str(day - _DAY_ZERO)) if daily else phrase("Practice Wordle")


def _words_of(turn: Turn, day: int) -> DailyWord:
    return turn.records.load(DailyWord, per_language(turn, f"day {day}"))


def stored_word(turn: Turn, day: int) -> str:
    """A day's word in this server, or nothing if it has had none."""
    words = _words_of(turn, day)
    return next((word for word in (words.word, *words.spares) if not turn.lexicon.is_hidden(word)), "")


def todays_word(turn: Turn) -> str:
    """Drawn at random at first use and then stored, so neither the source code nor the word list tells it."""
    today = today_in(turn)
    while not (word := stored_word(turn, today)):
        words, deck = _words_of(turn, today), turn.records.load(Deck, per_language(turn, "wordle"))
        if words.word:
            words.spares.append(deck.draw(turn.lexicon.wordle_answers, turn.rng))
        else:
            # What one server has blocked must not decide the word of all the others.
            words.word = deck.draw(turn.language.lexicon.wordle_answers, turn.rng)
        turn.records.save(deck, per_language(turn, "wordle"))
        turn.records.save(words, per_language(turn, f"day {today}"))
    return word


def practice_word(turn: Turn, pack: Sequence[str] = ()) -> str:
    """None of today's words nor yesterday's, which a game begun before midnight may still be using."""
    todays_word(turn)
    days = (_words_of(turn, day) for day in (today_in(turn), yesterday_in(turn)))
    in_play = {word for day in days for word in (day.word, *day.spares)}
    for pool in ([word for word in pack if len(word) == LETTERS], turn.lexicon.wordle_answers):
        for word in turn.rng.sample(pool, min(len(pool), max(3, len(in_play) + 1))):
            if word not in in_play:
                return word
    raise ListTooSmall("every word is a daily word")
