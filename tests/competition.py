"""Results written straight into the engine, for tests that need more games than are worth playing."""

from wordhall.api import User
from wordhall.engine.turn import GameTurn


def write_result(batch, room, game, points):
    scored = {batch.players.enrol("terminal", User(name, name)): score for name, score in points.items()}
    winners = [player for player, score in scored.items() if score == max(scored.values()) > 0]
    with batch.step():
        for player in scored:
            batch.players.visit(player, room)
        GameTurn(batch, room).records.result(game, scored, winners, points=scored)


def record(chat, game="worddle", times=1, **points):
    """In the room where the terminal is."""
    chat.call(lambda batch: [write_result(batch, chat.terminal.room, game, points) for _ in range(times)])


def rows(chat, command):
    """The lines of a table, without its title and notes."""
    lines = [line.partition("] ")[2] for line in chat.type(command).splitlines()[1:]]
    return [line for line in lines if ": " in line]
