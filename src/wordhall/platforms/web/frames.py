"""What the server sends to a browser, as JSON."""

from typing import Any

from pydantic_core import to_json

from wordhall.api import Keys, Post


def frame(kind: str, **fields: Any) -> str:
    return to_json({"type": kind, **fields}).decode()


def key_of(post: Post) -> str:
    """The revisions of one message share it."""
    return post.slot or str(post.id)


def post_frame(post: Post, *, for_owner: bool) -> str:
    """A page has no spoiler bars, so what would stand behind them is left out."""
    shared = [block for block in post.view if not (isinstance(block, Keys) and block.spoiler)]
    return frame(
        "post",
        key=key_of(post),
        view=(post.own or post.view) if for_owner else shared,
        game=post.game,
        private=post.private,
        mine=for_owner,
    )
