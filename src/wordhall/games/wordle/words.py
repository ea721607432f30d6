"""The word of the day, and words to practise on."""

from dataclasses import dataclass

from wordhall.api import Note, Turn, day_of, phrase
from wordhall.games.deck import Deck, per_language
from wordhall.words import ListTooSmall

_DAY_ZERO = 18_797  # 19 June 2021, so that the numbers are those that Wordle players know


@dataclass
class DailyWord(Note):
    kind = "wordle.word"

    word: str = ""


def title_of(day: int, *, daily: bool) -> str:
    return phrase("Wordle {number}", number=str(day - _DAY_ZERO)) if daily else phrase("Practice Wordle")


def stored_word(turn: Turn, day: int) -> str:
    return turn.records.load(DailyWord, per_language(turn, f"day {day}")).word


def todays_word(turn: Turn) -> str:
    """Drawn at random at first use and then stored, so neither the source code nor the word list tells it."""
    today = day_of(turn.now)
    if word := stored_word(turn, today):
        return word
    deck = turn.records.load(Deck, per_language(turn, "wordle"))
    word = deck.draw(turn.lexicon.wordle_answers, turn.rng)
    turn.records.save(deck, per_language(turn, "wordle"))
    turn.records.save(DailyWord(word), per_language(turn, f"day {today}"))
    return word


def practice_word(turn: Turn) -> str:
    """Neither today's word nor yesterday's, which a game begun before midnight may still be using."""
    in_play = (todays_word(turn), stored_word(turn, day_of(turn.now) - 1))
    pool = turn.lexicon.wordle_answers
    for word in turn.rng.sample(pool, min(len(pool), 3)):
        if word not in in_play:
            return word
    raise ListTooSmall("every word is a daily word")
