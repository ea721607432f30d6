"""Ending a game that several people share."""

from collections.abc import Collection

from wordhall.api import PlayerId, Refusal, Turn, phrase, plural


def agreed_to_end(
    turn: Turn, votes: list[PlayerId], *, players: Collection[PlayerId], movers: Collection[PlayerId]
) -> bool:
    """Staff may end it, and so may its only player. Otherwise it takes more than half of those who have made a move.

    The speaker's vote is added to `votes`, and if it is not enough, the room is told how the vote stands.
    """
    if turn.staff or set(players) <= {turn.player}:
        return True
    if turn.player not in movers:
        raise Refusal(phrase("Only staff, or a vote among those who have made a move in it, can end that game."))
    repeated = turn.player in votes
    if not repeated:
        votes.append(turn.player)
    cast, needed = len(set(votes)), len(movers) // 2 + 1
    if cast >= needed:
        return True
    standing = plural(
        "That's {votes} of the {count} vote needed to end the game.",
        "That's {votes} of the {count} votes needed to end the game.",
        needed,
        votes=cast,
    )
    if repeated:
        raise Refusal(standing)
    turn.say(phrase("{player} votes to stop.", player=turn.name(turn.player)), standing)
    return False
