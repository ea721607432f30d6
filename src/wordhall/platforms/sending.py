"""What Discord, Matrix and Telegram share in sending a post."""

import structlog

from wordhall.api import DAY, Post
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.sender import Send

log = structlog.get_logger()

SLOT_SECONDS = 2 * DAY
"""How long the id of a slot's message is stored. After that, a revision is a new message."""


def surviving_faults(send: Send) -> Send:
    """An unforeseen error costs the one post. Passed on, it would stop the sender at that post after every restart."""

    async def guarded(post: Post) -> None:
        try:
            await send(post)
        except (Later, Rejected):
            raise
        except Exception:
            log.exception("A post could not be sent", to=post.target)

    return guarded
