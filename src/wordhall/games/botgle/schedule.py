"""Deals a room's games at the set times."""

from collections.abc import Collection
from dataclasses import dataclass

from wordhall.api import SWITCH, Line, Move, PlayerId, Screen, Turn, TypedMatch, command, phrase
from wordhall.games.botgle.board import Board, Fixtures, next_game
from wordhall.games.botgle.options import BotgleOptions
from wordhall.games.botgle.reminders import NOTIFY, WARN, is_reminded, remind
from wordhall.words import ListTooSmall

LATEST_START = 900
"""Seconds after its time at which a game is skipped rather than dealt late."""


@dataclass(frozen=True)
class ComingUp(Screen):
    kind = "botgle.next"

    at: float | None
    """None once the schedule is off."""


@dataclass
class Schedule(TypedMatch):
    """It takes no moves, but has a screen."""

    kind = "botgle.schedule"

    starts_at: float = 0
    lead: int = 0
    """The reminder to send on waking, or 0 to deal."""

    def read(self, line: Line) -> None:
        return None

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return ()

    def play(self, turn: Turn, move: Move) -> None:
        return None

    def screen(self, turn: Turn, viewer: PlayerId | None) -> ComingUp:
        return ComingUp(None if self.over else self.starts_at)

    def aim(self, turn: Turn, starts_at: float) -> None:
        self.starts_at = starts_at
        self.lead = next((lead for lead in (NOTIFY, WARN) if starts_at - lead > turn.now), 0)
        self.wake_at = starts_at - self.lead

    def wake(self, turn: Turn) -> None:
        turn = turn.renew(self)
        if self.lead:
            remind(turn, self.lead, self.starts_at)
            self.aim(turn, self.starts_at)
            return
        board = turn.find(Board)
        on_time = turn.now - self.starts_at <= LATEST_START
        if on_time and board and board.ends_at is not None:
            self.starts_at = self.wake_at = max(board.ends_at, turn.now) + 1
            return
        following = turn.options(BotgleOptions).next_game(turn.now)
        if on_time:
            if board:
                turn.end(board)
            try:
                Board.deal(turn, by_hand=False, withdraw_at=following)
            except ListTooSmall:
                turn.say(phrase("The word list is too small for Botgle."))
        self.aim(turn, following)

    def overhear(self, turn: Turn) -> None:
        """The line may have been `set botgle times`. A game in its last minute, or held up by another, stays."""
        if self.lead:
            self.resume(turn, turn.now)

    def resume(self, turn: Turn, since: float) -> None:
        """Time is not given back, but the configured times may have changed."""
        if self.wake_at is not None and self.wake_at > turn.now:
            self.aim(turn, turn.options(BotgleOptions).next_game(turn.now))


@dataclass(frozen=True)
class Reminders(Screen):
    kind = "botgle.reminders"

    on: bool


def reminders_of(turn: Turn, viewer: PlayerId | None) -> Reminders:
    return Reminders(viewer is not None and is_reminded(turn, viewer))


def switch_on(turn: Turn) -> None:
    if current := turn.find(Schedule):
        current.resume(turn, turn.now)
        return
    new = Schedule()
    new.aim(turn, turn.options(BotgleOptions).next_game(turn.now))
    turn.begin(new)
    update_fixtures(turn)


def update_fixtures(turn: Turn) -> None:
    """Note whether there is a schedule. `set botgle off` ends one without telling it."""
    fixtures = turn.records.load(Fixtures, turn.room.key)
    fixtures.scheduled = turn.find(Schedule) is not None
    turn.records.save(fixtures, turn.room.key)


@command("botgle schedule", phrase("Deal games here at the set times"), SWITCH, staff=True)
def schedule(turn: Turn, switch: str) -> None:
    if switch == "on":
        switch_on(turn)
    elif current := turn.find(Schedule):
        turn.end(current)
    update_fixtures(turn)
    if switch == "on":
        turn.reply(phrase("The Botgle schedule is on in {room}.", room=turn.room.name), next_game(turn))
    else:
        turn.reply(phrase("The Botgle schedule is off in {room}.", room=turn.room.name), next_game(turn))
