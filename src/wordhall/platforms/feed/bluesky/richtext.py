"""Text with facets, which mark handles, links and hashtags by their offsets in UTF-8."""

from typing import Any

import regex

from wordhall.api import User
from wordhall.platforms.feed.bluesky.shapes import MENTION, Facet, RichText
from wordhall.platforms.feed.parsing import well_formed

_UNMARKED = regex.compile(
    r"(?:https?://|\bwww\.|\b[\w-]+\.[a-z]{2,}/)\S*|[\w.+-]*@[\w.@-]+|[#＃](?!\p{M})\w[\w-]*", regex.I
)
"""Facets are up to the sender's app, and some apps add none."""


def own_words(written: RichText) -> str:
    encoded = bytearray(written.text.encode(errors="surrogatepass"))
    for facet in well_formed(Facet, written.facets or ()):
        span = slice(facet.index.byte_start, facet.index.byte_end)
        encoded[span] = b" " * len(encoded[span])
    return " ".join(_UNMARKED.sub(" ", encoded.decode(errors="replace")).split())


def mentions(written: RichText, did: str) -> bool:
    features = (feature for facet in well_formed(Facet, written.facets or ()) for feature in facet.features)
    return any(feature.get("did") == did for feature in features)


def addressed(text: str, to: User | None) -> dict[str, Any]:
    """The `text` and `facets` of a post."""
    if to is None:
        return {"text": text}
    mention = f"@{to.name}"
    index = {"byteStart": 0, "byteEnd": len(mention.encode())}
    return {"text": f"{mention} {text}", "facets": [{"index": index, "features": [{"$type": MENTION, "did": to.id}]}]}


def within(text: str, graphemes: int) -> bool:
    """Posts and messages both allow ten bytes for each grapheme."""
    return len(text.encode()) <= 10 * graphemes and len(regex.findall(r"\X", text)) <= graphemes
