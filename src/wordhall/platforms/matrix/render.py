"""Views as notices: HTML, with a plain fallback. Whatever a view holds stays text, and pings nobody."""

import html
import json
import re

from wordhall.api import Bars, Block, Keys, LetterGrid, Span, Style, Table, Text, View
from wordhall.delivery.splitting import Splitter
from wordhall.platforms.matrix.events import Json
from wordhall.platforms.text import defused

_LONGEST = 12_000
"""Bytes of JSON. An edit holds its text three times, encryption adds a third, and an event may have 65,536."""
_SPLITTER = Splitter(fits=lambda text: len(json.dumps(text)) <= _LONGEST)
_TAGS = {Style.STRONG: "strong", Style.STRUCK: "del", Style.COMMAND: "code", Style.LETTERS: "code"}
_LIVE = re.compile(r"@(?=\w)|:(?=//)")
"""Clients make pills of `@room` and of ids, and links of addresses, whatever `m.mentions` says."""


def render(view: View) -> list[Json]:
    """The content of each message. A view that is too long for one goes as plain text."""
    body = "\n".join(filter(None, map(_plain, view)))
    markup = "<br>".join(filter(None, map(_markup, view))).replace("<br><pre>", "<pre>").replace("</pre><br>", "</pre>")
    if markup and _SPLITTER.fits(markup):
        return [_notice(body) | {"format": "org.matrix.custom.html", "formatted_body": markup}]
    return [_notice(part) for part in _SPLITTER.split(body.splitlines())]


def as_edit(content: Json, event_id: str) -> Json:
    relation = {"rel_type": "m.replace", "event_id": event_id}
    return _notice(f"* {content['body']}") | {"m.new_content": content, "m.relates_to": relation}


def in_thread(content: Json, root: str) -> Json:
    relation = {"rel_type": "m.thread", "event_id": root, "is_falling_back": True, "m.in_reply_to": {"event_id": root}}
    return content | {"m.relates_to": relation}


def _notice(body: str) -> Json:
    """An empty `m.mentions` turns off the push rules that look for names in the body."""
    return {"msgtype": "m.notice", "body": body, "m.mentions": {}}


def _plain(block: Block) -> str:
    if isinstance(block, Keys) and block.spoiler:
        return ""  # plain text cannot hide it
    return block.plain() if isinstance(block, Text) and block.link else _inert(block.plain())


def _markup(block: Block) -> str:
    match block:
        case Text(link=True):
            return '<a href="{0}">{0}</a>'.format(html.escape(block.plain()))
        case Text():
            return "".join(map(_span, block.spans))
        case LetterGrid() | Bars():
            return f"<pre><code>{html.escape(_inert(block.plain()))}</code></pre>"
        case Keys(spoiler=True) if block.plain():
            return f"<span data-mx-spoiler>{_escaped(block.plain())}</span>"
        case Table():
            rows = [
                _escaped(f"{row.name}: {row.value}") + (f" ({_markup(row.detail)})" if row.detail else "")
                for row in block.rows
            ]
            return "<br>".join([f"<strong>{_escaped(block.title)}</strong>", *rows] if block.title else rows)
    return _escaped(block.plain())


def _span(span: Span) -> str:
    tag = _TAGS.get(span.style)
    return f"<{tag}>{_escaped(span.text)}</{tag}>" if tag else _escaped(span.text)


def _escaped(text: str) -> str:
    return html.escape(_inert(text), quote=False).replace("\n", "<br>")


def _inert(text: str) -> str:
    return defused(text, _LIVE)
