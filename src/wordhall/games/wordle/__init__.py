"""Wordle: one word a day for everyone, with streaks and payouts."""

from wordhall.api import (
    SWITCH,
    Button,
    Game,
    Param,
    Ranking,
    Refusal,
    Turn,
    command,
    duration,
    phrase,
    squares,
    text,
)
from wordhall.games.moves import GiveUp
from wordhall.games.wordle import diary
from wordhall.games.wordle.analysis import analyze
from wordhall.games.wordle.board import Board, revealed
from wordhall.games.wordle.coop import Coop, coop
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.race import Race, race, tournament_round
from wordhall.games.wordle.recap import Recap, recap
from wordhall.games.wordle.reminder import Reminder, remind
from wordhall.games.wordle.solo import Solo
from wordhall.games.wordle.today import today
from wordhall.games.wordle.words import next_word, next_word_at, practice_word, title_of, today_in, todays_word

DOUBLE_PRESS = 5
"""Seconds."""


@command("wordle", phrase("Play today's word"))
def daily(turn: Turn) -> None:
    _play_daily(turn, hard=False)


@command("wordle hard", phrase("Play today's word, using all that is revealed"))
def hard(turn: Turn) -> None:
    _play_daily(turn, hard=True)


@command(
    "wordle practice",
    phrase("Play a random word, as often as you like"),
    Param("mode", phrase("Use all that is revealed"), choices=("hard",), optional=True),
)
def practice(turn: Turn, mode: str = "") -> None:
    if _is_free(turn):
        _begin(turn, Board(practice_word(turn, turn.pack), hard=bool(mode)), daily=False)


def _play_daily(turn: Turn, *, hard: bool) -> None:
    if not _is_free(turn):
        return
    if not turn.records.attempt("wordle", turn.player, today_in(turn)):
        wait = duration(next_word_at(turn) - turn.now)
        raise Refusal(
            phrase("You've played today's Wordle. The next is in {time}.", time=wait),
            phrase("Until then, try {command}.", command=turn.typed("wordle practice")),
            next_word(turn),
        )
    _begin(turn, Board(todays_word(turn), hard=hard), daily=True)


def _is_free(turn: Turn) -> bool:
    if turn.seated(Race):
        raise Refusal(phrase("Finish your race first."))
    return turn.make_way(Solo)


def _begin(turn: Turn, board: Board, *, daily: bool) -> None:
    chosen, in_a_room = turn.records.load(diary.Diary, turn.player), turn.on_screen or not turn.private
    board.hard |= chosen.hard
    game = Solo(turn.player, board, today_in(turn), daily, in_a_room, turn.private, turn.now)
    game.colourblind, game.on_screen = chosen.colourblind, turn.on_screen
    game.restart_clock(turn)
    turn.begin(game)
    game.show(turn)


@command("wordle stop", phrase("Give up, or vote to end the room's co-op or race"), gives_up=True)
def stop(turn: Turn) -> None:
    own = turn.find(Solo) or turn.seated(Race)
    game = own or (None if _has_just_finished(turn) else turn.find(Coop) or turn.find(Race))
    if game is None:
        raise Refusal(phrase("You have no Wordle open."))
    game.play(turn.at(game), GiveUp())


def _has_just_finished(turn: Turn) -> bool:
    """A second press of Give up is meant for the same game, and not for the room's."""
    last, race = turn.records.load(diary.Diary, turn.player).page(turn).latest, turn.find(Race)
    lane = race.lanes.get(turn.player) if race else None
    left_race_at = (race.started_at or turn.now) + (lane.seconds or 0) if race and lane else 0
    return turn.now - max(last.at if last else 0, left_race_at) < DOUBLE_PRESS


@command("colourblind", phrase("Orange and blue tiles for you"), SWITCH, private=True)
def colourblind(turn: Turn, switch: str) -> None:
    past = turn.records.load(diary.Diary, turn.player)
    past.colourblind = switch == "on"
    turn.records.save(past, turn.player)
    if game := turn.find(Solo):
        game.colourblind = past.colourblind
    right, elsewhere = (squares(colour, past.colourblind) for colour in "GY")
    turn.reply(
        turn.you,
        phrase(
            "For you, {right} is now the right place and {elsewhere} is elsewhere.", right=right, elsewhere=elsewhere
        ),
    )


@command("hardmode", phrase("Play every Wordle of your own in hard mode"), SWITCH, private=True)
def hardmode(turn: Turn, switch: str) -> None:
    past, game = turn.records.load(diary.Diary, turn.player), turn.find(Solo)
    past.hard = switch == "on"
    turn.records.save(past, turn.player)
    # The star on a shared grid must mean that every guess was made under the rule.
    too_late = past.hard and game is not None and bool(game.board.guesses) and not game.board.hard
    if game and not too_late:
        game.board.hard = past.hard
    if too_late:
        turn.reply(turn.you, phrase("Hard mode is on from your next game."))
    else:
        turn.reply(turn.you, phrase("Hard mode is on.") if past.hard else phrase("Hard mode is off."))


@command(
    "wordle board",
    phrase("See your own words, in private"),
    Param("which", phrase("The daily game, even if you have practised since"), choices=("daily",), optional=True),
    private=True,
)
def board(turn: Turn, which: str = "") -> None:
    turn.need_private()
    if (game := turn.find(Solo)) and (game.daily or not which):
        turn.tell(turn.player, game.own_picture(turn.at(game)))
        return
    if not which and (running := turn.seated(Race)):
        turn.tell(turn.player, running.own_picture(turn.at(running)))
        return
    past = turn.records.load(diary.Diary, turn.player)
    last = past.page(turn).last_daily if which else past.page(turn).latest
    if last is None:
        raise Refusal(phrase("You have no board yet. {command} starts one.", command=turn.typed("wordle")))
    heading = text(
        phrase("Your {title}.", title=title_of(last.day, daily=last.daily)), revealed(turn, last.board.answer)
    )
    turn.tell(turn.player, heading, last.board.seen(turn.language, words=True).tiles(colourblind=past.colourblind))


WORDLE = Game(
    "wordle",
    phrase("Wordle"),
    phrase(
        "Guess the day's five-letter word in six tries: 🟩 is the right place, 🟨 is elsewhere, ⬛ is not in the word."
    ),
    commands=(
        *(daily, hard, practice, coop, race, stop, board, analyze),
        *(diary.stats, diary.share, diary.leaderboard, diary.guildleaderboard, remind, colourblind, hardmode, recap),
    ),
    matches=(Race, Solo, Coop, Recap, Reminder),
    notes=(diary.Diary,),
    options=WordleOptions,
    shortcuts=(
        Button(phrase("Hard mode"), "wordle hard"),
        Button(phrase("Practice"), "wordle practice"),
        Button(phrase("Co-op"), "wordle coop"),
        Button(phrase("Race"), "wordle race"),
        Button(phrase("Coach"), "wordle analyze", private=True),
        Button(phrase("My stats"), "wordle stats", private=True),
        Button(phrase("Remind me"), "wordle remind on", private=True),
        Button(phrase("Orange and blue"), "colourblind on", private=True),
        Button(phrase("Green and yellow"), "colourblind off", private=True),
    ),
    screen=today,
    daily_prize=True,
    ranking=Ranking(modes=("daily",), unrated_modes=("coop",)),
    round=tournament_round,
)
