"""Lanes for a room that many people share, so that nobody's burst of commands holds up anybody else."""

from collections.abc import Hashable

from wordhall.api import Post, Urgency


def fair_lane(post: Post) -> Hashable:
    """In each room and private chat, a lane for each person's answers and one for each game's own posts."""
    if post.user and _is_an_answer(post):
        return post.target, "person", post.user.id
    return post.target, "game", post.game


def fair_urgency(post: Post) -> Urgency:
    """A lane is as urgent as its most urgent post, so one finished board would put all of a person's answers first."""
    return Urgency.REPLY if post.urgency is Urgency.RESULT and post.user else post.urgency


def _is_an_answer(post: Post) -> bool:
    """Of the posts for one person: a reply, the board that they get for a guess, or how their own game ended."""
    return post.is_reply or post.slot is not None or post.urgency is Urgency.RESULT
