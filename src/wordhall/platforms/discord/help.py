"""What `/help` adds to the engine's help: the commands that only Discord has."""

from wordhall.api import Hall, Post, Style, Text, View, phrase, text

_PLAYERS = phrase("With /guess, nobody else sees your words.")
_STAFF = phrase("For staff: /setup sets up the server, and /staff runs the commands that Discord hides from you.")


def with_discords_own(hall: Hall, post: Post, *, for_staff: bool) -> View:
    """A refusal names no command, and stays as it is."""
    spans = (span for block in post.view if isinstance(block, Text) for span in block.spans)
    if not any(span.style is Style.COMMAND for span in spans):
        return post.view
    lines = [_PLAYERS, _STAFF] if for_staff else [_PLAYERS]
    return (*post.view, *(text(hall.translate(line, post.language)) for line in lines))
