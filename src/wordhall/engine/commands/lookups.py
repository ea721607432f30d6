"""`define` and `profile`."""

from collections.abc import Sequence
from functools import partial

from wordhall.api import (
    MEMBER,
    Definition,
    Entry,
    Param,
    PlayerId,
    Refusal,
    Span,
    Style,
    Table,
    Turn,
    command,
    percent,
    phrase,
    plural,
    strong,
    text,
)
from wordhall.engine.languages import tongue_of
from wordhall.engine.profiles import records_of
from wordhall.engine.turn import GameTurn

MOST_SENSES = 2
DICTIONARY_SETTING = 'dictionary = ["wiktionary"]'


@command("define", phrase("Look a word up"), Param("word", phrase("One word")))
def define(turn: GameTurn, word: str) -> None:
    """It knows nothing of the puzzles in play, so neither an answer nor a refusal can give one away."""
    if not (turn.language.spells(word) and len(word) <= 45) or turn.lexicon.resembles_hidden(word):
        raise Refusal(phrase("I can't look that up."))
    if turn.has_dictionary:
        turn.look_up(word, partial(_answer, word), awaited=True)
    else:
        _answer(word, turn, ())


def _answer(word: str, turn: Turn, senses: Sequence[Definition]) -> None:
    lexicon, language = turn.lexicon, turn.language
    heading, clue = strong(lexicon.spelled(word)), lexicon.clue(word)
    if senses:
        # The dictionaries explain in English, so in another language the clue is worth having too.
        own = f": {clue}" if clue and tongue_of(language) != "en" else ""
        texts = "; ".join(sense.text.rstrip(".") for sense in senses[:MOST_SENSES])
        turn.reply(heading, own, " · " if own else ": ", f"{texts} ({senses[0].source})")
    elif clue:
        turn.reply(heading, f": {clue}")
    elif word not in lexicon:
        turn.reply(turn.you, phrase("That is not a word I know."))
    else:
        how = phrase(
            "I have no dictionary for {language}. Whoever runs me can add one to my configuration: {setting}",
            language=language.name,
            setting=Span(DICTIONARY_SETTING, Style.COMMAND),
        )
        playable = phrase("I have no definition of {word}, but it can be played.", word=lexicon.spelled(word))
        turn.reply(turn.you, playable, None if turn.has_dictionary else how)


@command("profile", phrase("Every game at a glance"), MEMBER)
def profile(turn: GameTurn, member: PlayerId | None = None) -> None:
    player, rows = member or turn.player, []
    for game, each in zip(turn.batch.rulebook.games, records_of(turn, player), strict=True):
        record = phrase(
            "won {won} of {played}, {rate}", won=each.won, played=each.played, rate=percent(each.won, each.played)
        )
        days = plural(
            "streak {count} day, best {best}", "streak {count} days, best {best}", each.streak, best=each.best_streak
        )
        shown = record if each.played else phrase("not played yet")
        rows.append(Entry(game.title, shown, text(days) if each.best_streak else None))
    turn.reply(Table(phrase("Profile of {player}", player=turn.name(player)), tuple(rows), ranked=False))


COMMANDS = (define, profile)
