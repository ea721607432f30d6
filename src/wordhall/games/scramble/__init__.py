"""Scramble: an endless loop of jumbled words."""

from dataclasses import dataclass

from wordhall.api import Button, Game, Move, Note, Ranking, Refusal, Turn, command, phrase
from wordhall.games.scramble.loop import Loop, Shuffle, Skip
from wordhall.games.scramble.options import ScrambleOptions
from wordhall.games.scramble.scores import Imported, adjust, rank, top10
from wordhall.games.scramble.single import Single, tournament_round


@dataclass
class Switch(Note):
    """A staff `stop` outlasts restarts and the configuration."""

    kind = "scramble.switch"

    stopped: bool = False


def _start_loop(turn: Turn, loop: Loop) -> None:
    turn.begin(loop)
    loop.deal(turn)


def autostart(turn: Turn) -> None:
    if not (turn.find(Loop) or turn.records.load(Switch, turn.room.key).stopped):
        _start_loop(turn, Loop())


@command("scramble", phrase("Start the loop"), staff=True)
def start(turn: Turn) -> None:
    if turn.find(Loop):
        raise Refusal(phrase("Scramble is already running."))
    turn.records.save(Switch(stopped=False), turn.room.key)
    _start_loop(turn, Loop(attended_at=turn.now))


@command("stop", phrase("Stop the Scramble loop"), staff=True)
def stop(turn: Turn) -> None:
    loop = turn.find(Loop)
    if loop is None:
        raise Refusal(phrase("Scramble isn't running."))
    turn.records.save(Switch(stopped=True), turn.room.key)
    turn.end(loop)
    turn.say(phrase("Scramble is stopped. {command} starts it again.", command=turn.typed("scramble")))


def _play(turn: Turn, move: Move) -> None:
    loop = turn.find(Single) or turn.find(Loop)
    if loop is None or loop.round is None:
        raise Refusal(phrase("There is no Scramble word just now."))
    loop.play(turn.at(loop), move)


@command("shuffle", phrase("Jumble the word again"))
def shuffle(turn: Turn) -> None:
    _play(turn, Shuffle())


@command("skip", phrase("Vote to pass the word"))
def skip(turn: Turn) -> None:
    _play(turn, Skip())


SCRAMBLE = Game(
    "scramble",
    phrase("Scramble"),
    phrase("Be the first to type the word that the letters make, before the clue and the hints give it away."),
    commands=(start, stop, shuffle, skip, top10, rank, adjust),
    matches=(Single, Loop),
    notes=(Imported,),
    options=ScrambleOptions,
    shortcuts=(
        Button(phrase("Top ten"), "top10"),
        Button(phrase("This week"), "top10 week"),
        Button(phrase("My rank"), "rank", private=True),
        Button(phrase("Stop the loop"), "stop"),
    ),
    autostart=autostart,
    ranking=Ranking(by_room=True),
    round=tournament_round,
)
