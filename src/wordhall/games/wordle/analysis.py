"""`wordle analyze`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wordhall.api import Bars, Entry, Param, Part, Refusal, Table, Turn, command, phrase, plural, strong, text
from wordhall.games.wordle.coach import TOP_MARK, Verdict, review
from wordhall.games.wordle.diary import Diary
from wordhall.games.wordle.words import title_of


@command(
    "wordle analyze",
    phrase("A private coach for your last finished game"),
    Param("which", phrase("The daily game, even if you have practised since"), choices=("daily",), optional=True),
    private=True,
)
def analyze(turn: Turn, which: str = "") -> None:
    turn.need_private()
    page = turn.records.load(Diary, turn.player).page(turn)
    game = page.last_daily if which else page.latest
    if game is None or not (
        game.board.guesses and all(map(turn.language.spells, [game.board.answer, *game.board.guesses]))
    ):
        raise Refusal(phrase("Finish a {command} with a guess or two first.", command=turn.typed("wordle")))
    board, title = game.board, phrase("Your {title}, guess by guess", title=title_of(game.day, daily=game.daily))
    turn.work_out(partial(review, turn.lexicon, board.answer, board.guesses, hard=board.hard), partial(_report, title))
    if not turn.private:
        turn.reply(turn.you, phrase("I'll tell you in private."))


def _report(title: str, turn: Turn, verdicts: Sequence[Verdict]) -> None:
    spelled = turn.lexicon.spelled
    verdicts = [replace(v, guess=spelled(v.guess), better=v.better and spelled(v.better)) for v in verdicts]
    if turn.on_screen:
        turn.reply(map(_scales, verdicts))
    else:
        turn.tell(turn.player, Table(title, tuple(map(_entry, verdicts)), ranked=False))


def _scales(verdict: Verdict) -> Part:
    left = plural(
        "{before} → {count} word left.", "{before} → {count} words left.", verdict.after, before=verdict.before
    )
    better = phrase("{word} would have been better.", word=verdict.better.upper()) if verdict.better else None
    marks = (phrase("Skill"), verdict.skill), (phrase("Luck"), verdict.luck)
    return text(strong(verdict.guess.upper()), " ", left, better), Bars("", marks, most=TOP_MARK)


def _entry(verdict: Verdict) -> Entry:
    left = phrase("{before} → {after} left", before=verdict.before, after=verdict.after)
    marks = phrase("skill {skill}, luck {luck}", skill=verdict.skill, luck=verdict.luck)
    better = ("; ", phrase("better: {word}", word=verdict.better.upper())) if verdict.better else None
    return Entry(verdict.guess.upper(), left, text(marks, better))
