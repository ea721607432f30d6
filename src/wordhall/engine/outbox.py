"""Posts that were committed earlier, or by another process."""

from collections.abc import Collection

import structlog

from wordhall.api import Post
from wordhall.engine.codec import Unreadable, decode
from wordhall.store.tables import Tables

log = structlog.get_logger()


def collect(tables: Tables, connections: Collection[str], *, all_unsent: bool = False) -> list[Post]:
    """Take charge of the posts that wait for these connections: at a start, all that were never sent."""
    posts = []
    for row in tables.unsent_posts(connections, unclaimed_only=not all_unsent):
        try:
            posts.append(decode(Post, row.post))
            tables.outbox.put(row._replace(claimed=True))
        except Unreadable:
            log.error("An unsent post cannot be read and was dropped", connection=row.connection)
            tables.outbox.delete(row.id)
    return posts
