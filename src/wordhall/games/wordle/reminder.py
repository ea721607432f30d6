"""A private nudge before a streak would lapse."""

from dataclasses import dataclass

from wordhall.api import DAY, SWITCH, Match, PlayerId, Turn, Urgency, command, day_of, duration, phrase, plural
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
        today, streak = day_of(turn.now), turn.records.streak("wordle", self.player).current
        left = (today + 1) * DAY - turn.now
        due = left <= turn.options(WordleOptions).reminder
        if due and streak and not turn.records.has_attempted("wordle", self.player, today):
            news = plural(
                "Your streak of {count} day ends in {time}. {command} keeps it going.",
                "Your streak of {count} days ends in {time}. {command} keeps it going.",
                streak,
                time=duration(left),
                command=turn.typed("wordle"),
            )
            turn.tell(self.player, news, urgency=Urgency.REMINDER, expires_at=turn.now + left)
        self.aim(turn)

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
