"""A private nudge before a streak would lapse."""

from dataclasses import dataclass

from wordhall.api import (
    DAY,
    SWITCH,
    Match,
    Part,
    PlayerId,
    Turn,
    Urgency,
    command,
    day_of,
    duration,
    phrase,
    plural,
    text,
)
from wordhall.games.wordle.diary import Diary
from wordhall.games.wordle.options import WordleOptions


@dataclass
class Reminder(Match):
    kind = "wordle.reminder"
    personal = True

    player: PlayerId

    def aim(self, turn: Turn) -> None:
        today = (day_of(turn.now) + 1) * DAY - turn.options(WordleOptions).reminder
        self.wake_at = today if today > turn.now else today + DAY

    def wake(self, turn: Turn) -> None:
        left = DAY - turn.now % DAY
        if left <= turn.options(WordleOptions).reminder:
            languages = turn.records.load(Diary, self.player).pages
            if news := [warning for code in languages if (warning := self.warning(turn, code, left))]:
                turn.tell(self.player, news, urgency=Urgency.REMINDER, expires_at=turn.now + left)
        self.aim(turn)

    def warning(self, turn: Turn, language: str, left: float) -> Part:
        streak = turn.records.streak("wordle", self.player, language).current
        if not streak or turn.records.has_attempted("wordle", self.player, day_of(turn.now), language):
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
            self.aim(turn)


@command("wordle remind", phrase("Be nudged before your streak would lapse"), SWITCH, private=True)
def remind(turn: Turn, switch: str) -> None:
    if current := turn.find(Reminder):
        turn.end(current)
    if switch == "off":
        turn.reply(turn.you, phrase("No more Wordle reminders."))
        return
    reminder = Reminder(turn.player)
    reminder.aim(turn)
    turn.begin(reminder)
    lead = duration(turn.options(WordleOptions).reminder)
    turn.reply(
        turn.you, phrase("If your streak is at risk, I'll tell you in private {time} before midnight UTC.", time=lead)
    )
