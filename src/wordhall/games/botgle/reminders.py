"""Private reminders before each scheduled game."""

from dataclasses import dataclass

from wordhall.api import Line, Note, PlayerId, Refusal, Turn, Urgency, clock_time, command, duration, phrase

NOTIFY = 600
WARN = 60
"""Seconds before a game."""


@dataclass
class Reminded(Note):
    """A server's latest reminder, so that several scheduled rooms do not each send it."""

    kind = "botgle.reminded"

    due_at: float = 0


def _topic(lead: int) -> str:
    return f"botgle {lead}"


def is_reminded(turn: Turn, player: PlayerId) -> bool:
    return any(turn.records.is_subscribed(_topic(lead), player) for lead in (NOTIFY, WARN))


def remind(turn: Turn, lead: int, starts_at: float) -> None:
    stale_at = starts_at - lead / 2
    reminded = Reminded(starts_at - lead)
    if turn.now >= stale_at or turn.records.load(Reminded, turn.room.server_key) == reminded:
        return
    turn.records.save(reminded, turn.room.server_key)
    news = phrase(
        "Botgle starts in {time}, at {clock}, in {room}. STOP ends these reminders.",
        time=duration(lead),
        clock=clock_time(starts_at),
        room=turn.room.full_name,
    )
    for player in turn.records.subscribers(_topic(lead)):
        turn.tell(player, news, urgency=Urgency.REMINDER, expires_at=stale_at)


def _subscribe(turn: Turn, lead: int) -> None:
    turn.need_private()
    if not turn.has_room:
        raise Refusal(phrase("Ask me that in the room where you play Botgle."))
    turn.records.subscribe(_topic(lead), turn.player)
    when = phrase(
        "I'll remind you {time} before each scheduled Botgle in {server}.",
        time=duration(lead),
        server=turn.room.server_name,
    )
    turn.reply(turn.you, when, phrase("Send me STOP in private to end it."))


@command("botgle notify", phrase("Be reminded 10 minutes before each game"))
def notify(turn: Turn) -> None:
    _subscribe(turn, NOTIFY)


@command("botgle warn", phrase("Be reminded a minute before each game"))
def warn(turn: Turn) -> None:
    _subscribe(turn, WARN)


@command("botgle unsubscribe", phrase("End both reminders"))
def unsubscribe(turn: Turn) -> None:
    had = [turn.records.unsubscribe(_topic(lead), turn.player) for lead in (NOTIFY, WARN)]
    turn.reply(turn.you, phrase("No more Botgle reminders.") if any(had) else phrase("You have no Botgle reminders."))


_KEYWORDS = {"notify": notify, "warn": warn, "stop": unsubscribe}


def hear_keyword(turn: Turn, line: Line) -> bool:
    keyword = _KEYWORDS.get(line.word) if line.private else None
    if keyword:
        keyword.run(turn)
    return keyword is not None
