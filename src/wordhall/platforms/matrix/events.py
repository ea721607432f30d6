"""Reading events, as the homeserver sends them."""

import html
import re
from typing import Any, TypeAlias
from urllib.parse import unquote

Json: TypeAlias = dict[str, Any]

MEMBER, LEVELS, MESSAGE, ENCRYPTED = "m.room.member", "m.room.power_levels", "m.room.message", "m.room.encrypted"
_LONGEST = 4000
"""Characters. No move or command is as long, and it bounds what the patterns cost."""
_QUOTATION = re.compile(r"\A> (?:\* )?<@.*\n(?:>.*\n)*\n?")
_PILL = re.compile(
    r"""<a\s[^<>]*?href=["'](?:https://matrix\.to/\#/(?:@|%40)|matrix:u/)([^"'?<>]+)[^<>]*>.*?</a>""", re.DOTALL
)
_BREAK, _TAG = re.compile(r"<br\s*/?>|</p>"), re.compile(r"<[^<>]*>")


def table_at(holder: Json, key: str) -> Json:
    """Anybody can put anything into an event, so a value of the wrong type counts as missing."""
    return value if isinstance(value := holder.get(key), dict) else {}


def text_at(holder: Json, key: str) -> str:
    return value if isinstance(value := holder.get(key), str) else ""


def relation(event: Json) -> Json:
    """It is readable even if the event is encrypted."""
    return table_at(event["content"], "m.relates_to")


def is_new_message(event: Json) -> bool:
    revises = relation(event).get("rel_type") in ("m.replace", "m.annotation")
    return event["type"] in (MESSAGE, ENCRYPTED) and bool(event["content"]) and not revises


def events_in(room: Json, *parts: str) -> list[Json]:
    return [event for part in parts for event in table_at(room, part).get("events", ())]


def text_of(content: Json) -> str:
    """What somebody wrote, without the quotation that a reply may begin with, and with each pill as a user's id."""
    marked_up = text_at(content, "formatted_body").rpartition("</mx-reply>")[2][:_LONGEST]
    marked_up, pills = _PILL.subn(lambda pill: f"@{unquote(pill[1])}", marked_up)
    if pills:  # the plain body has only a name, which several people may share
        return html.unescape(_TAG.sub("", _BREAK.sub("\n", marked_up)))
    body = text_at(content, "body")
    is_reply = "m.in_reply_to" in table_at(content, "m.relates_to")
    return (_QUOTATION.sub("", body) if is_reply else body)[:_LONGEST]


def mentioned_in(content: Json) -> set[str]:
    listed = table_at(content, "m.mentions").get("user_ids")
    return {each for each in listed if isinstance(each, str)} if isinstance(listed, list) else set()
