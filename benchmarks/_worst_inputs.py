"""The worst that a player or a channel's op can type, by kind."""

from __future__ import annotations

import re
import shutil
from collections.abc import Awaitable, Callable
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import TYPE_CHECKING

from babel.messages.pofile import read_po, write_po

import wordhall
from wordhall.api import Room, User
from wordhall.engine.batch import Batch
from wordhall.engine.places import room_id, server_id
from wordhall.engine.router import LONGEST_LINE
from wordhall.engine.screens import LARGEST_MOVE
from wordhall.engine.staff_words import MOST_BLOCKED
from wordhall.games.boards import MOST_WORDS
from wordhall.games.moves import Guess, PlayWords
from wordhall.ids import ResultId
from wordhall.store.schema import LedgerRow, PlacingRow, ResultRow
from wordhall.words import SHRINK, TWIST, Grid, Language, Lexicon

if TYPE_CHECKING:
    from benchmarks.worst import Stage

LANGUAGE = "xx"
TIMINGS = {"worddle": {"lobby": 0, "duration": 600}, "botgle": {"duration": 600}, "wordle": {"idle": 600}}
RESULTS, PAYMENTS = 20_000, 2_000

# Each is repeated up to the longest line. U+FDFA becomes 18 characters and four words when it is normalised.
_SHAPES = (
    *("\ufdfa", "\ufdfa ", "\u3316", "\u0315\u0301\u0316", "\u0f73", "é", "é ", "ß", "²", "\u200b", "\x03", "🎉"),
    *("a", "a ", "eat ", "a > ", "->", "-", "→", ",", "a,", "1,000", "9", "*", "**a** ", "_~`|", "@", "!", " "),
    *(":D ", ":a", "<:a:1", "o_", "xD ", "a™", "a🎉", "1\ufe0f\u20e3", "(a) ", "ツ ", "a⇒", "- "),
)
_RICH_BOARDS = (
    "ligdrmanesietildsracsepes",
    "rscsdetaeilnrnsgeiatrmsed",
    "dstcesenalritergnaisrepds",
    "perslatgsineters",
)
_HARD_WORDS = {
    "essnelsessnslsssenessssss": "senselessnesses",
    "trnsssessessssltselssrnse": "stresslessnesses",
    "sllesespesslnenseessslsls": "sleeplessnesses",
    "xeeeeeeeeeeeeeeeeeeeeeeez": "eeeeeeeeeeeexz",
    "eeeeeeeeeeeeeeexxxxxeeeee": "e" * 16,
}


def _long_lines(start: str = "") -> list[str]:
    rng = Random(1)
    different = " ".join("".join(rng.choices("aeinrsté", k=5)) for _ in range(LONGEST_LINE // 6))
    return [(start + shape * LONGEST_LINE)[:LONGEST_LINE] for shape in _SHAPES] + [(start + different)[:LONGEST_LINE]]


def write_language(folder: str, code: str) -> str:
    """A second language with English's familiar words, in German's formats, and with every message translated."""
    english, target = Language.bundled(), Path(folder, code)
    target.mkdir()
    shutil.copy(english.folder / "familiar.txt.xz", target / "accepted.txt.xz")
    settings = (english.folder / "language.toml").read_text("utf-8")
    settings = settings.replace('"en"', f'"{code}"').replace('"en_GB"', '"de"')
    (target / "language.toml").write_text(settings, "utf-8")
    with Path(wordhall.__file__).with_name("messages.pot").open("rb") as template:
        catalogue = read_po(template, "de")
    for message in filter(lambda message: message.id, catalogue):
        message.string = message.id
    catalogue.fuzzy = False
    with (target / "messages.po").open("wb") as file:
        write_po(file, catalogue)
    return str(target)


async def _room_with(stage: Stage, *games: str) -> tuple[User, Room]:
    user, room = stage.newcomer()
    for game in games:
        await stage.say(user, room, f"!{game}")
    if "botgle" in games:  # its clock must run before it listens to plain chat
        rows = await stage.engine.enqueue("", lambda batch: batch.matches.of_room(room))
        letters = next(re.findall('"letters":"(\\w+)"', row.state)[0] for row in rows if row.kind == "botgle")
        await stage.say(user, room, Grid(letters).words(Lexicon.bundled())[0], addressed=True)
    return user, room


async def _lines_in_a_room(stage: Stage) -> None:
    for games in (("wordtwist", "wordle coop"), ("wordshrink", "wordle"), ("worddle", "wordle race")):
        user, room = await _room_with(stage, "botgle", "scramble", *games)
        for line in _long_lines():
            await stage.say(user, room, line, addressed=True)
            await stage.say(user, room, line)
            # Straight after chatter, a short line is first read on the event loop.
            await stage.say(user, room, "well hello")
            await stage.say(user, room, f"ooooo {line}"[:500], after=0)


async def _lines_in_private(stage: Stage) -> None:
    for games in ((), ("wordle",), ("worddle big", "wordle")):
        user, _ = await _room_with(stage, *games)
        for line in _long_lines():
            await stage.say(user, None, line)
        for shape in _SHAPES:  # as many words as are tried, each as long as can be
            word = (shape.replace(" ", "").replace(",", "") * LONGEST_LINE)[: LONGEST_LINE // MOST_WORDS - 3]
            await stage.say(user, None, " ".join(f"{word}{n}" for n in range(MOST_WORDS)))


async def _screen_moves(stage: Stage) -> None:
    for game in ("worddle", "wordtwist"):
        for shape in _SHAPES:
            user, room = await _room_with(stage, "botgle", "scramble", "wordle", game)
            await stage.move(user, room, Guess.kind, word=(shape * LARGEST_MOVE)[: LARGEST_MOVE - 50])
            for count in (1, 2, MOST_WORDS):
                word = (shape * LARGEST_MOVE)[: (LARGEST_MOVE - 50) // count - 6]
                await stage.move(user, room, PlayWords.kind, words=[f"{word}{n}" for n in range(count)])


async def _arguments(stage: Stage) -> None:
    more = ("set scramble duration", "set botgle times", "wordtwist cold", "pay player0")
    for command in (*stage.engine.rulebook.commands, *more):
        user, room = await _room_with(stage, "economy on")
        for line in _long_lines(f"!{command} "):
            await stage.say(user, room, line)


async def _commands(stage: Stage) -> None:
    for language in ("en", LANGUAGE):
        for command in stage.engine.rulebook.commands:
            user, room = await _room_with(stage, f"set language {language}", "economy on")
            await stage.say(user, room, f"!{command}")
        user, room = await _room_with(stage, f"set language {language}", "wordle")
        for line in ("crane", "!wordle stop", "!wordle analyze", "!mydata", "!profile", "!wordle stats"):
            await stage.say(user, room, line)


async def _bundled_languages(stage: Stage) -> None:
    for code in Language.codes():
        await _room_with(stage, f"set language {code}")


async def _replay(stage: Stage, letters: str, *lines: str) -> None:
    user, room = stage.newcomer()
    if "started a game" not in await stage.say(user, room, f"!worddle board {letters}"):
        return  # it spells a hidden word
    for line in lines:
        await stage.say(user, None, line)
    if "Replay" not in await stage.wait(600, f"the end of {letters}"):
        raise RuntimeError(f"the game on {letters} did not end")
    await stage.say(user, room, "!worddle stats")


async def _contrived_boards(stage: Stage) -> None:
    rng = Random(1)
    for letters, word in _HARD_WORDS.items():
        alike = sorted((each for each in Lexicon.bundled() if not each.strip(letters)), key=len)[-MOST_WORDS:]
        await _replay(stage, letters, word, " ".join([word] * MOST_WORDS), " ".join(alike))
    for pair in ("es", "ab", "an", "eo", "is", "ens", "eils") * 2:
        tiles = "".join(rng.choices(pair, k=25))
        lines = (" ".join("".join(rng.sample(tiles, size)) for _ in range(MOST_WORDS)) for size in (16, 20, 23, 25))
        await _replay(stage, tiles, *lines)


async def _rich_boards(stage: Stage) -> None:
    for letters in _RICH_BOARDS:
        # A list of its own, so that finding the words here warms nothing for the bot.
        words = Grid(letters).words(Language(Language.bundled().folder).lexicon)
        await _replay(stage, letters, *(" ".join(words[n : n + MOST_WORDS]) for n in range(0, len(words), MOST_WORDS)))


async def _own_ladders(stage: Stage) -> None:
    shrinks = ("counterrevolutionaries tie", "internationalisations sat", "representationalisms streamline")
    twists = ("charge comedo", "atlases cabaret", "evil hard", "hard cold warm", "evil cares bares", "evil cat cot")
    puzzles = [f"wordshrink {pair}" for pair in (*shrinks, "reinstatements set", "orientalists sit")]
    puzzles += [f"wordtwist {pair}" for pair in twists]
    for size in range(3, 21):
        words = [word for word in Lexicon.bundled() if len(word) == size]
        puzzles.append(f"wordtwist {words[len(words) // 3]} {words[len(words) // 2]}")
    for puzzle in puzzles:
        await stage.say(*stage.newcomer(), f"!{puzzle}")


async def _deals(stage: Stage) -> None:
    levels = [f"{game} {level}" for game in ("worddle", "worddle big") for level in ("evil", "hard", "medium", "easy")]
    levels += [f"wordshrink {level}" for level in SHRINK.lengths] + [f"wordtwist {level}" for level in TWIST.lengths]
    for game in [*levels, "botgle", "scramble", "wordle", "wordle practice", "wordle coop", "wordle race"] * 25:
        await stage.say(*stage.newcomer(), f"!{game}")


async def _blocking(stage: Stage) -> None:
    user, room = await _room_with(stage, "worddle")
    for word in Lexicon.bundled().wordle_answers[: MOST_BLOCKED + 1]:
        await stage.say(user, room, f"!block {word}")
        await stage.say(user, room, "!define blocked")
    for line in ("zzzzz", "!scramble", "!wordle practice", "!botgle", *_long_lines()):
        await stage.say(user, None, line)


async def _definitions(stage: Stage) -> None:
    user, room = stage.newcomer()
    for word in ("scramble", "qqqq", ascii_lowercase, *("".join(pair) * 22 for pair in product("aes", repeat=2))):
        await stage.say(user, room, f"!define {word}")


async def _veteran(stage: Stage) -> User:
    user, room = await _room_with(stage, "economy on")

    def play_for_years(batch: Batch) -> None:
        player, tables = batch.players.enrol("bench", user), batch.tables
        for _ in range(RESULTS):
            tables.results.add(ResultRow(result := ResultId(batch.ids.next()), "scramble", "", room_id(room), "en", 0))
            tables.placings.add(PlacingRow(player, result, 1, 1, True))
        for day in range(PAYMENTS):
            tables.ledger.add(LedgerRow(player, f"prize {day}", server_id(room), 100, 0))

    await stage.engine.enqueue("", play_for_years)
    return user


async def _long_history(stage: Stage) -> None:
    old, new = await _veteran(stage), await _veteran(stage)
    await stage.say(old, None, "!mydata")
    code = re.findall(r"!link \w+", await stage.say(old, None, "!link"))[0]
    for line, answer in ((code, "Linked"), ("!mydata", "earlier"), ("!forgetme", ""), ("!forgetme confirm", "Done")):
        if answer not in await stage.say(new, None, line):
            raise RuntimeError(f"{line} did not work")


KINDS: dict[str, Callable[[Stage], Awaitable[None]]] = {
    "16,000 characters in a room with games on": _lines_in_a_room,
    "16,000 characters in private": _lines_in_private,
    "16,000 characters after each command": _arguments,
    "The largest moves on a screen": _screen_moves,
    "The first use of each command, and of a second language": _commands,
    "The first line in a bundled language that the configuration does not name": _bundled_languages,
    "Contrived boards, and guesses made for them": _contrived_boards,
    "Word-rich boards: every word, the end and `worddle stats`": _rich_boards,
    "A player's own ladders": _own_ladders,
    "Every deal at every level, from the first": _deals,
    "`block`, up to 200 words": _blocking,
    "`define`": _definitions,
    "`mydata`, `link` and `forgetme` with 20,000 results an account": _long_history,
}
