"""Commands with their arguments, a line each. The first byte picks who sends them, and how.

Afterwards the games are played and the clock moves on, so that a setting which was accepted has to work too.
"""

from contextlib import closing, contextmanager

from sqlalchemy import text

from tests.fuzz.bot import Bot
from tests.fuzz.checks import AWKWARD, SURROGATE, text_of
from tests.kit import BOARD
from wordhall.api import Message, Takes, User
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.engine.options import open_to_staff
from wordhall.games import GAMES

LONGEST = 2048

_MOST_LINES = 4
_PLAYER, _PRIVATE, _SLASH, _THEN_PLAY = 1, 2, 4, 7 << 3
_COMMANDS = [*COMMON_COMMANDS, *(command for game in GAMES for command in game.commands)]
_BY_KIND = {Takes.MEMBER: "bob", Takes.GAME: "wordle", Takes.AMOUNT: "3", Takes.WORD: "cold", Takes.TEXT: "Not warm"}
_BY_NAME = {
    "letters": BOARD,
    "last": "warm",
    "time": "18:30",
    "day": "friday",
    "duration": "2h",
    "points": "-5",
    "code": "es",
    "prefix": "?",
    "rooms": "#hall #b",
    "rounds": "3",
    "topic": "wordle",
    "setting": "off",
}


def seeds():
    typed = [" ".join([command.name, *map(_example, command.params)]) for command in _COMMANDS]
    settings = [
        f"set {game.name} {name} {_written(field.get_default(call_default_factory=True))}\n{game.name}"
        for game in GAMES
        if game.options
        for name, field in open_to_staff(game.options).items()
    ]
    return [
        *(b"\0" + line.encode() for line in (*typed, "ignore *!*@example.org 1d\nignored")),
        *(bytes([_THEN_PLAY]) + lines.encode() for lines in settings),
    ]


def _example(param):
    return param.choices[0] if param.choices else _BY_NAME.get(param.name, _BY_KIND[param.takes])


def _written(value):
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def tokens():
    choices = [choice for command in _COMMANDS for param in command.params for choice in param.choices]
    words = {word for seed in seeds() for word in seed[1:].split()}
    return [*AWKWARD, SURROGATE, *words, *choices, *(f"\n{command.name} " for command in _COMMANDS), "@ann", "7pm"]


@contextmanager
def opened(folder):
    with closing(Bot(folder)) as bot:
        bot.type("/as bob", "!wordle practice", "/as ann staff", "!economy on", "!give ann 10", "!scramble")
        ann, room = bot.terminal.user, bot.terminal.room
        people = {"ann": ann, "bob": User("bob", "bob")}
        bot.save()

        def feed(data):
            way, lines = int.from_bytes(data[:1]), text_of(data[1:]).split("\n")[:_MOST_LINES]
            how = {"staff_in": () if way & _PLAYER else {room.server}, "people": people, "command": bool(way & _SLASH)}
            prefix, where = "" if way & _SLASH else "!", None if way & _PRIVATE else room
            try:
                bot.submit(*(Message(ann, prefix + line, where, **how) for line in lines))
                assert bot.posts or not way & _SLASH or not any(map(str.strip, lines)), "a command got no answer"
                if way & _THEN_PLAY == _THEN_PLAY:
                    bot.submit(*(Message(ann, line, room, addressed=True) for line in ("settings", "hint", "crane")))
                    bot.run(bot.engine.fast_forward(200, patience=0))
                bot.call(_check_coins)
            finally:
                bot.rewind()

        yield feed


def _check_coins(batch):
    assert not batch.tables.connection.scalar(
        text("SELECT count(*) FROM scores WHERE board = 'balance' AND points < 0")
    )
