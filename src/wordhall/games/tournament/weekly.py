"""Opens a room's tournament at the same time each week."""

from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from wordhall.api import Countdown, Match, Param, Part, Refusal, Takes, Turn, command, phrase, text
from wordhall.api._zones import next_time, read_time_and_zone, zone_named
from wordhall.games.tournament.tournament import Tournament

LOBBY = 300
"""Seconds. Nobody is known to be watching, so it is longer than for a tournament that somebody started."""
LATEST = 900
"""Seconds after its time at which a week is passed over rather than begun late."""
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass
class Weekly(Match):
    kind = "wordhall.tournament.weekly"

    weekday: int
    hour: str
    zone: str
    """Empty for the bot's own."""
    due_at: float = 0

    def tzinfo(self, turn: Turn) -> tzinfo:
        return (zone_named(self.zone) if self.zone else None) or turn.calendar.zone

    def aim(self, turn: Turn) -> None:
        self.wake_at = self.due_at = next_time(turn.now, time.fromisoformat(self.hour), self.tzinfo(turn), self.weekday)

    def wake(self, turn: Turn) -> None:
        turn = turn.renew(self)
        if turn.now - self.due_at <= LATEST and not turn.find(Tournament):
            turn.begin(tournament := Tournament())
            tournament.open_lobby(turn, LOBBY, phrase("It's time for the weekly one!"))
        self.aim(turn)

    def resume(self, turn: Turn, since: float) -> None:
        """The calendar does not wait, but the bot's zone may have changed."""
        if self.due_at > turn.now:
            self.aim(turn)

    def view(self, turn: Turn) -> Part:
        zone = self.tzinfo(turn)
        day = datetime.fromtimestamp(self.due_at, zone).date()
        when = phrase("A tournament opens here every {day:EEEE} at {clock}.", day=day, clock=f"{self.hour} {zone}")
        return text(when), Countdown(self.due_at, label=phrase("Next tournament"))


@command(
    "tournament weekly",
    phrase("Open a tournament here every week"),
    Param("day", phrase("Such as friday")),
    Param("time", phrase("Such as 19:30 or 7pm Europe/Paris"), Takes.TEXT),
    staff=True,
)
def weekly(turn: Turn, day: str, time: str) -> None:
    weekdays = [number for number, name in enumerate(_DAYS) if f"{name}s".startswith(day)]
    clock = read_time_and_zone(time)
    if len(weekdays) != 1 or clock is None:
        example = turn.typed("tournament weekly friday 19:30 Europe/Paris")
        raise Refusal(phrase("I need a day and a time, as in {command}.", command=example))
    _end_weekly(turn)
    plan = Weekly(weekdays[0], *clock)
    plan.aim(turn)
    turn.begin(plan)
    turn.reply(plan.view(turn))


@command("tournament weekly off", phrase("No more weekly tournaments here"), staff=True)
def weekly_off(turn: Turn) -> None:
    _end_weekly(turn)
    turn.reply(phrase("There is no weekly tournament in {room} now.", room=turn.room.name))


def _end_weekly(turn: Turn) -> None:
    if plan := turn.find(Weekly):
        turn.end(plan)
