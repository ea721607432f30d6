"""Runs one command: checks who may, reads its arguments, and says where it took effect."""

from typing import Any

from wordhall.api import Command, PlayerId, Refusal, Takes, phrase
from wordhall.engine import audit
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.arguments import given_arguments, read_arguments
from wordhall.engine.rounds import check_entrant
from wordhall.engine.turn import GameTurn

ONLY_LOOKING = ("audit", "ignored", "addedwords", "pack")
"""Staff commands that change nothing unless they have an argument, and so stay out of the audit log."""
FAVOURS = ("give", "unignore", "reinstate")
"""What staff may do to a bot master."""


def run_command(command: Command, rest: str, turn: GameTurn) -> bool:
    if turn.shut_out and not _needs_no_room(turn, command):
        raise Refusal(turn.shut_out)
    if command.staff and not turn.staff:
        raise Refusal(phrase("That command is for staff."))
    if command.gives_up and turn.message and turn.message.beside_screen:
        raise Refusal(phrase("Nothing in the chat box ends a game. The game's own screen has a button for that."))
    _ = turn.player  # brings their name up to date before anything prints it
    earlier, slow_jobs = len(turn.batch.posts), len(turn.batch.slow_jobs)
    given = turn.message.arguments if isinstance(turn.message, ScreenMessage) else None
    arguments = read_arguments(turn, command, rest) if given is None else given_arguments(turn, command, given)
    if command.staff and (command.name not in ONLY_LOOKING or any(arguments.values())):
        _spare_masters(turn, command, arguments)
        audit.record(turn, command, arguments)
    command.run(turn, **arguments)
    for live in turn.batch.matches.changed_in_step() if turn.game and not command.staff else ():
        check_entrant(turn.on(live), live.id)
    if turn.shut_out and any(match.players() for match in turn.begun):
        turn.reply(turn.shut_out, phrase("This game counts for your streak, but in no server."))
    elif turn.message and turn.message.room is None and turn.has_room:
        posts = turn.batch.posts[earlier:]
        answered = len(turn.batch.slow_jobs) > slow_jobs or any(post.private for post in posts)
        if any(match.personal and match.players() for match in turn.begun):
            turn.reply(phrase("This game counts in {server}.", server=turn.room.server_name))
        elif not all(match.personal for match in turn.begun) or not answered:
            room = next((post.room for post in posts if post.room and not post.private), turn.room)
            turn.reply(phrase("Over to {room}.", room=room.full_name))
    return True


def _needs_no_room(turn: GameTurn, command: Command) -> bool:
    """A player's own affairs, and the games that one can play alone."""
    game = turn.batch.rulebook.game(turn.game or "")
    alone = game is not None and any(kind.personal for kind in game.matches)
    return not command.staff and (command.private or alone or command.name in ("help", "define", "profile", "stats"))


def _spare_masters(turn: GameTurn, command: Command, arguments: dict[str, Any]) -> None:
    targets = [arguments.get(param.name) for param in command.params if param.takes is Takes.MEMBER]
    if not turn.master and command.name not in FAVOURS:
        for target in targets:
            if isinstance(target, int) and turn.is_master(PlayerId(target)):
                raise Refusal(
                    phrase("{player} is a bot master, so staff can't do that.", player=turn.name(PlayerId(target)))
                )
