"""A private nudge before a streak would lapse."""

from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from wordhall.api import (
    Countdown,
    Match,
    Param,
    Part,
    PlayerId,
    Refusal,
    Takes,
    Turn,
    Urgency,
    command,
    duration,
    phrase,
    plural,
    text,
)
from wordhall.api._zones import next_time, read_time_and_zone, zone_named
from wordhall.games.wordle.diary import Diary
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.words import next_word_at, today_in

LATEST = 3600
"""Seconds after a player's own hour at which their reminder is passed over rather than sent late."""


@dataclass
class Reminder(Match):
    kind = "wordle.reminder"
    personal = True

    player: PlayerId
    hour: str = ""
    """The player's own choice, such as 19:30. Without one it comes a set time before the day ends."""
    zone: str = ""
    """Of that hour, if it is not the bot's."""

    def zone_in(self, turn: Turn) -> tzinfo:
        return (zone_named(self.zone) if self.zone else None) or turn.calendar.zone

    def next_after(self, turn: Turn, moment: float) -> float:
        calendar, lead = turn.calendar, turn.options(WordleOptions).reminder
        if self.hour:
            return next_time(moment, time.fromisoformat(self.hour), self.zone_in(turn))
        return calendar.end_of(calendar.day_of(moment + lead)) - lead

    def wake(self, turn: Turn) -> None:
        left = next_word_at(turn) - turn.now
        if self.is_timely(turn):
            languages = turn.records.load(Diary, self.player).pages
            if news := [warning for code in languages if (warning := self.warning(turn, code, left))]:
                ends_at = turn.now + left
                turn.tell(self.player, news, Countdown(ends_at), urgency=Urgency.REMINDER, expires_at=ends_at)
        self.wake_at = self.next_after(turn, turn.now)

    def is_timely(self, turn: Turn) -> bool:
        """It may wake late, after downtime."""
        if self.hour:
            return self.next_after(turn, turn.now - LATEST) <= turn.now
        return next_word_at(turn) - turn.now <= turn.options(WordleOptions).reminder

    def warning(self, turn: Turn, language: str, left: float) -> Part:
        streak = turn.records.streak("wordle", self.player, language).current
        if not streak or turn.records.has_attempted("wordle", self.player, today_in(turn), language):
            return None
        news = plural(
            "Your streak of {count} day ends in {time}. {command} keeps it going.",
            "Your streak of {count} days ends in {time}. {command} keeps it going.",
            streak,
            time=duration(left),
            command=turn.typed("wordle"),
        )
        elsewhere = phrase("That streak is in the language {code}.", code=language)
        return text(news, None if language == turn.language.code else elsewhere)

    def resume(self, turn: Turn, since: float) -> None:
        if self.wake_at is not None and self.wake_at > turn.now:
            self.wake_at = self.next_after(turn, turn.now)


@command(
    "wordle remind",
    phrase("Be nudged before your streak would lapse"),
    Param("switch", phrase("On or off"), choices=("on", "off"), optional=True),
    Param("time", phrase("Your own hour, such as 19:30 or 7pm Europe/Paris"), Takes.TEXT, optional=True),
    private=True,
)
def remind(turn: Turn, switch: str = "", time: str = "") -> None:
    turn.need_private()
    how = phrase(
        "To choose the hour, say for example {command}.", command=turn.typed("wordle remind 19:30 Europe/Paris")
    )
    if not (switch or time):
        raise Refusal(phrase("After {command} comes on or off.", command=turn.typed("wordle remind")), how)
    current = turn.find(Reminder)
    if current:
        turn.end(current)
    if switch == "off":
        turn.reply(turn.you, phrase("No more Wordle reminders."))
        return
    chosen = read_time_and_zone(time) if time else (current.hour, current.zone) if current else ("", "")
    if chosen is None:
        raise Refusal(phrase("I can't read that time or its zone."), how)
    reminder = Reminder(turn.player, *chosen)
    reminder.wake_at = reminder.next_after(turn, turn.now)
    turn.begin(reminder)
    zone = reminder.zone_in(turn)
    clock = f"{datetime.fromtimestamp(reminder.wake_at, zone):%H:%M} {zone}"
    news = phrase("If your streak is at risk, I'll tell you in private at {clock}.", clock=clock)
    turn.reply(turn.you, news, None if reminder.hour else how)
