"""Wordle's own screen: how a player stands today, with the games that they have finished."""

from dataclasses import dataclass

from wordhall.api import PlayerId, Screen, Turn, plain
from wordhall.games.wordle.diary import Diary, Finished
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.reminder import Reminder
from wordhall.games.wordle.screens import SoloScreen
from wordhall.games.wordle.words import next_word_at, title_of, today_in


@dataclass(frozen=True)
class Today(Screen):
    kind = "wordle.today"

    title: str
    next_at: float
    idle: float
    """Seconds without a guess that lose a game."""
    attempted: bool = False
    streak: int = 0
    best_streak: int = 0
    played: int = 0
    wins: tuple[int, ...] = ()
    """Daily games, by the number of guesses."""
    daily: SoloScreen | None = None
    share: tuple[str, ...] = ()
    """The lines that share the daily game."""
    practice: SoloScreen | None = None
    prize: str = ""
    colourblind: bool = False
    hard: bool = False
    reminded: bool = False
    reminder_at: float | None = None


def today(turn: Turn, viewer: PlayerId | None) -> Today:
    day = today_in(turn)
    for_all = title_of(day, daily=True), next_word_at(turn), turn.options(WordleOptions).idle
    if viewer is None:
        return Today(*for_all)
    diary, streak = turn.records.load(Diary, viewer), turn.records.streak("wordle", viewer)
    page, reminder = diary.page(turn), turn.find(Reminder)
    daily = page.last_daily if page.last_daily and turn.calendar.day_of(page.last_daily.at) == day else None
    return Today(
        *for_all,
        attempted=turn.records.has_attempted("wordle", viewer, day),
        streak=streak.current,
        best_streak=streak.best,
        played=page.played,
        wins=tuple(page.wins),
        daily=_screen(turn, viewer, diary, daily) if daily else None,
        share=tuple(plain(daily.shared(turn, colourblind=diary.colourblind)).splitlines()) if daily else (),
        practice=_screen(turn, viewer, diary, page.last_practice) if page.last_practice else None,
        prize=daily.prize if daily else "",
        colourblind=diary.colourblind,
        hard=diary.hard,
        reminded=reminder is not None,
        reminder_at=reminder.wake_at if reminder else None,
    )


def _screen(turn: Turn, player: PlayerId, diary: Diary, game: Finished) -> SoloScreen:
    board = game.board
    return SoloScreen(
        title_of(game.day, daily=game.daily),
        turn.name(player).text,
        game.daily,
        board.hard,
        board.seen(turn.language, words=True, letters=True),
        until=None,
        over=True,
        solved=board.solved,
        answer=turn.lexicon.spelled(board.answer),
        timed_out=game.timed_out,
        colourblind=diary.colourblind,
    )
