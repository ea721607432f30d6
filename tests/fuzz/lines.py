"""A line of chat. The first byte picks the room, and with it the language and games, and how the line was sent."""

from contextlib import closing, contextmanager

from tests.fuzz.bot import Bot
from tests.fuzz.checks import AWKWARD, SURROGATE, text_of
from tests.kit import BOARD
from wordhall.api import Line, Message, Outcome, bare, tidy
from wordhall.api._line import tidy_within, without_mention
from wordhall.engine.arguments import without_prefix
from wordhall.words import Language

LONGEST = 16_000
_ROOMS = [
    ("en", "!scramble", "!wordle coop"),
    ("en", f"!worddle board {BOARD}", "!wordle practice hard"),
    ("en", "!wordtwist cold warm", "!botgle"),
    ("en", "!wordshrink", "!wordle race"),
    ("es", "!scramble", "!wordtwist", "!wordle practice"),
    ("fr", "!worddle", "!wordle coop"),
    ("pt", "!botgle", "!wordshrink"),
    ("de", "!scramble", "!wordle coop"),
]
_LINES = ["crane", "**Naïve!** :D", "cold > cord > card > ward > warm", "star, rain tin", "wordhall: año 👍", "hello"]


def seeds():
    return [bytes([way]) + line.encode() for way in range(0, 32, 3) for line in _LINES]


def tokens():
    return [*AWKWARD, SURROGATE, *" ".join(_LINES).split(), "->", "→", "@ann", "scramble", "shit", "stop", "qu"]


@contextmanager
def opened(folder):
    with closing(Bot(folder)) as bot:
        rooms = []
        for number, (code, *games) in enumerate(_ROOMS):
            if code in Language.codes():
                bot.type(f"/as p{number} staff", f"/join #r{number}", f"!set language {code} here", *games)
                rooms.append((bot.terminal.room, bot.terminal.user, Language.bundled(code)))
        bot.type("/wait 20")
        bot.save()

        def feed(data):
            way, text = int.from_bytes(data[:1]), text_of(data[1:])
            room, user, language = rooms[way % 8 % len(rooms)]
            private, addressed = bool(way & 8), bool(way & 16)
            _check_reading(text, language, private, addressed)
            bot.submit(Message(user, text, None if private else room, addressed=addressed))
            if bot.outcomes != [Outcome.IGNORED]:
                bot.rewind()

        yield feed


def _check_reading(text, language, private, addressed):
    tidied = tidy(text)
    assert tidied == " ".join(tidied.split()), "stray spaces"
    assert len(tidied.splitlines()) <= 1 and not any(each < " " for each in tidied), "a control character is left"
    tidied.encode()
    assert tidy_within(text, 400) in (None, tidied), "the two ways to tidy differ"
    line = Line.read(tidied, private=private, addressed=addressed, language=language)
    assert all(word.split() == [word] for word in line.words), "a word is empty or has a space"
    assert not line.word or language.fold(line.word) == line.word, "a word is not folded"
    folded = language.fold(tidied)
    assert language.fold(folded) == folded, "folding twice differs from folding once"
    rest, mentioned = without_mention(text, "wordhall")
    assert mentioned or rest == text, "text was lost"
    order = without_prefix(tidied, "!")
    assert order is None or (tidied.endswith(order) and order[0].isalpha()), "a command is not the end of its line"
    assert bare(tidied) == bare(tidied).strip(), "a bare word has spaces around it"
