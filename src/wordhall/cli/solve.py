"""`wordhall solve`: the solvers of the word library on the command line."""

import json
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import click

from wordhall import words
from wordhall.cli.listoptions import ListOptions, list_options
from wordhall.words import SHRINK, TWIST, Grid, Ladder, Language, Lexicon, SearchTooLong, points

_MOST_CHAINS = 200_000
_LONGEST_CHAIN = 64


def _common_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command is given `as_json`, and a `language` that has the chosen word list as its lexicon."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    @click.option(
        "--language", "code", metavar="CODE", default="en", help="A language's code or folder. By default en."
    )
    @list_options
    @wraps(command)
    def with_language(code: str, word_list: ListOptions, **arguments: Any) -> None:
        word_list.require_file()
        language = _language(code)
        if word_list.file:
            from wordhall.words._ownlist import report_of  # without a list, its readers need not be imported

            _, encoding, format, column = word_list
            language = language.with_words(word_list.file, encoding, format=format, column=column)
            click.echo("\n".join(report_of(language.lexicon)), err=True)
        command(language=language, **arguments)

    return with_language


def _language(code: str) -> Language:
    if code not in Language.codes() and os.path.isfile(Path(code, "language.toml")):  # noqa: PTH113 - it never raises
        return Language.from_folder(code)
    try:
        return Language.bundled(code)
    except ValueError as error:
        raise click.ClickException(f"--language: {error}") from None


def _ladder_arguments(command: Callable[..., None]) -> Callable[..., None]:
    length = click.option(
        "--length", type=int, metavar="N", help=f"Words in the chain with both ends, 2 to {_LONGEST_CHAIN}."
    )
    return click.argument("first", metavar="FROM")(click.argument("last", metavar="TO")(length(command)))


@click.group()
def solve() -> None:
    """Solve grids, ladders, anagrams and Wordle tiles."""


@solve.command()
@click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
@_common_options
def grid(boards: tuple[str, ...], as_json: bool, language: Language) -> None:
    """List the words on each board.

    A board is 9, 16 or 25 letters, row by row, with q for the Qu tile if the language has one.
    """
    grids = [_grid(board, language) for board in boards]
    lexicon = language.lexicon
    for board in grids:
        found = board.words(lexicon)
        total = sum(map(points, found))
        if as_json:
            click.echo(json.dumps({"board": board.letters, "words": found, "points": total}))
        else:
            click.echo(f"{board.letters}: {_count(len(found), 'word')}, {_count(total, 'point')}")
            if found:
                click.echo(" ".join(map(lexicon.printable, found)))


@solve.command()
@_ladder_arguments
@_common_options
def twist(first: str, last: str, length: int | None, as_json: bool, language: Language) -> None:
    """List the chains that change one letter a step.

    These are all the shortest chains, or all those of --length words. More than 200,000 are refused.
    """
    _print_chains(TWIST, first, last, length, as_json, language)


@solve.command()
@_ladder_arguments
@_common_options
def shrink(first: str, last: str, length: int | None, as_json: bool, language: Language) -> None:
    """List the chains that drop one letter a step.

    A step may rearrange the other letters. More than 200,000 chains are refused.
    """
    _print_chains(SHRINK, first, last, length, as_json, language)


@solve.command()
@click.argument("letters")
@_common_options
def anagram(letters: str, as_json: bool, language: Language) -> None:
    """List the words made of exactly these letters."""
    letters = _letters(letters, language)
    lexicon = language.lexicon
    found = lexicon.anagrams(letters)
    if as_json:
        click.echo(json.dumps({"words": found}))
    else:
        click.echo("\n".join(map(lexicon.printable, found)) or "No words.")


@solve.command()
@click.argument("answer")
@click.argument("guesses", metavar="GUESS...", nargs=-1, required=True)
@_common_options
def tiles(answer: str, guesses: tuple[str, ...], as_json: bool, language: Language) -> None:
    """Colour each guess as Wordle would.

    Any five letters will do, so the word list makes no difference.
    """
    answer, *tries = (_five_letters(word, language) for word in (answer, *guesses))
    for guess in tries:
        row = words.tiles(answer, guess)
        squares = "".join(tile.square for tile in row)
        colours = "".join(row).lower()
        click.echo(
            json.dumps({"answer": answer, "guess": guess, "tiles": squares, "colours": colours}) if as_json else squares
        )


def _print_chains(ladder: Ladder, first: str, last: str, length: int | None, as_json: bool, language: Language) -> None:
    first, last = _letters(first, language), _letters(last, language)
    if length is not None and not 2 <= length <= _LONGEST_CHAIN:
        raise click.ClickException(f"--length counts the words in a chain and is 2 to {_LONGEST_CHAIN}, not {length}")
    lexicon = language.lexicon
    advice = "try a smaller --length" if ladder is TWIST and length else "try a closer pair of words"
    try:
        chains = ladder.chains(lexicon, first, last, length, limit=_MOST_CHAINS + 1)
    except SearchTooLong as error:
        raise click.ClickException(f"{error}; {advice}") from None
    if len(chains) > _MOST_CHAINS:
        raise click.ClickException(f"there are more than {_MOST_CHAINS:,} chains, which is the limit; {advice}")
    if as_json:
        click.echo(json.dumps({"count": len(chains), "solutions": chains}))
        return
    shown = {word: lexicon.printable(word) for word in set().union(*chains)}
    lines = [" > ".join(shown[word] for word in chain) for chain in chains]
    summary = _count(len(chains), "solution")
    if unknown := [word for word in (first, last) if word not in lexicon]:
        summary += f": {_quoted(unknown[0], language)} is not in the word list"
    click.echo("\n".join([*lines, summary]))


def _grid(board: str, language: Language) -> Grid:
    try:
        # People copy boards with something between the rows.
        return Grid("".join(language.fold(board).replace("/", " ").replace(",", " ").split()), language)
    except ValueError as error:
        raise click.ClickException(f"{_quoted(board, language)}: {error}") from None


def _letters(text: str, language: Language) -> str:
    letters = "".join(language.fold(text).split())
    if not language.spells(letters):
        alphabet = "a to z" if language.alphabet == ascii_lowercase else language.alphabet
        raise click.ClickException(f"{_quoted(text, language)} must be made of the letters {alphabet}")
    return letters


def _five_letters(text: str, language: Language) -> str:
    letters = _letters(text, language)
    if len(letters) != 5:
        raise click.ClickException(f"{_quoted(text, language)} has {_count(len(letters), 'letter')}, not five")
    return letters


def _quoted(text: str, language: Language) -> str:
    return repr(Lexicon((), language).censor(text if len(text) <= 40 else f"{text[:40]}..."))


def _count(number: int, noun: str) -> str:
    """Not the one of `api`, whose import would take longer than most solving."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
