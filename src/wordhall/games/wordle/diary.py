"""A player's daily games: what they earn, and the commands that look back on them."""

from dataclasses import dataclass, field

from wordhall.api import (
    MEMBER,
    Bars,
    Entry,
    Note,
    Part,
    PlayerId,
    Refusal,
    Table,
    Turn,
    View,
    command,
    percent,
    phrase,
    plural,
    text,
    view,
)
from wordhall.games.wordle.board import GUESSES, Board
from wordhall.games.wordle.tally import count_in
from wordhall.games.wordle.words import title_of, today_in

BASE_PAYOUT = (2500, 1500, 1000, 750, 500, 350)
LEADERS = 20


@dataclass
class Finished:
    board: Board
    day: int
    daily: bool
    at: float
    prize: str = ""
    """In words."""
    timed_out: bool = False

    def shared(self, turn: Turn, *, colourblind: bool) -> View:
        tiles = self.board.seen(turn.language, words=False).tiles(colourblind=colourblind)
        language = "" if turn.language.code == "en" else f" ({turn.language.name})"
        return view(
            title_of(self.day, daily=self.daily), f" {self.board.score}{'*' * self.board.hard}{language}", tiles
        )


@dataclass
class Page:
    """A player's games in one language."""

    played: int = 0
    wins: list[int] = field(default_factory=lambda: [0] * GUESSES)
    """Daily games, by the number of guesses."""
    last_daily: Finished | None = None
    last_practice: Finished | None = None
    """Only if it came after the last daily game."""

    @property
    def latest(self) -> Finished | None:
        return self.last_practice or self.last_daily

    def take_in(self, other: "Page") -> None:
        """If both accounts played on the same latest day, only the game that was finished first counts."""
        self.played += other.played
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        games = sorted(filter(None, [other.last_daily, self.last_daily]), key=lambda game: (-game.day, game.at))
        self.last_daily, self.last_practice = next(iter(games), None), None
        if len(games) > 1 and games[0].day == games[1].day:
            self.played -= 1
            self.wins[len(games[1].board.guesses) - 1] -= games[1].board.solved


@dataclass
class Diary(Page, Note):
    """The English page is in its own fields, where 1.0.0 stored it."""

    kind = "wordle.diary"

    colourblind: bool = False
    hard: bool = False
    other_pages: dict[str, Page] = field(default_factory=dict)
    """By the code of the language."""

    @property
    def pages(self) -> dict[str, Page]:
        return {"en": self, **self.other_pages}

    def page(self, turn: Turn) -> Page:
        code = turn.language.code
        return self if code == "en" else self.other_pages.setdefault(code, Page())

    def absorb(self, other: "Diary") -> None:
        self.colourblind |= other.colourblind
        self.hard |= other.hard
        self.take_in(other)
        for code, page in other.other_pages.items():
            self.other_pages.setdefault(code, Page()).take_in(page)


def is_colourblind(turn: Turn, player: PlayerId | None) -> bool:
    return player is not None and turn.records.load(Diary, player).colourblind


def payout(guesses: int, streak: int) -> int:
    return BASE_PAYOUT[guesses - 1] * min(100 + 4 * streak, 200) // 100


def settle(turn: Turn, player: PlayerId, game: Finished) -> Part:
    """Book a finished game, and say what it earned."""
    board, diary = game.board, turn.records.load(Diary, player)
    winners, mode = [player] if board.solved else [], "daily" if game.daily else "practice"
    turn.records.result("wordle", [player], winners, points={player: board.points}, mode=mode, day=game.day)
    page = diary.page(turn)
    if not game.daily:
        page.last_practice = game
        turn.records.save(diary, player)
        return None
    latest = (each.last_daily for each in diary.pages.values() if each.last_daily)
    paid_already = any(other.day == game.day and other.prize for other in latest)
    page.played += 1
    page.last_daily = game
    page.last_practice = None
    if board.solved:
        page.wins[len(board.guesses) - 1] += 1
    count_in(turn, player, game.day, board.score, solved=board.solved)
    streak = turn.records.settle("wordle", player, won=board.solved).current
    prize = turn.records.pay(player, payout(len(board.guesses), streak), f"wordle {game.day}") if board.solved else None
    game.prize = str(prize or "")
    turn.records.save(diary, player)
    if not board.solved:
        return None
    return (
        plural("Streak: {count} day.", "Streak: {count} days.", streak),
        prize and phrase("Prize: {prize}.", prize=prize),
        phrase("You've had today's prize, for a win in another language.") if paid_already else None,
    )


@command("wordle stats", phrase("Daily wins, streaks and guesses"), MEMBER)
def stats(turn: Turn, member: PlayerId | None = None) -> None:
    player = member or turn.player
    page, streak = turn.records.load(Diary, player).page(turn), turn.records.streak("wordle", player)
    turn.reply(
        phrase(
            "{player} at the daily Wordle: played {played}, won {rate}, streak {streak}, best streak {best}.",
            player=turn.name(player),
            played=page.played,
            rate=percent(sum(page.wins), page.played),
            streak=streak.current,
            best=streak.best,
        ),
        Bars(phrase("Wins by guesses"), tuple((str(guesses), wins) for guesses, wins in enumerate(page.wins, 1)))
        if any(page.wins)
        else None,
    )


@command("wordle share", phrase("Today's finished grid, as tiles only"))
def share(turn: Turn) -> None:
    game = turn.records.load(Diary, turn.player).page(turn).last_daily
    if game is None or turn.calendar.day_of(game.at) != today_in(turn):
        raise Refusal(phrase("Finish today's {command} first.", command=turn.typed("wordle")))
    turn.reply(game.shared(turn, colourblind=is_colourblind(turn, turn.player)))


@command("wordle leaderboard", phrase("The longest streaks across all servers"))
def leaderboard(turn: Turn) -> None:
    _show_streaks(turn, phrase("Wordle streaks everywhere"), None)


@command("wordle guildleaderboard", phrase("The longest streaks in this server"))
def guildleaderboard(turn: Turn) -> None:
    _show_streaks(turn, phrase("Wordle streaks in {server}", server=turn.room.server_name), turn.room.server_key)


def _show_streaks(turn: Turn, title: str, server: str | None) -> None:
    top = dict(turn.records.top_streaks("wordle", LEADERS, server))
    rows = tuple(
        Entry(
            name,
            plural("{count} day", "{count} days", top[player].current),
            text(phrase("best {best}", best=top[player].best)),
        )
        for player, name in turn.names(top).items()
    )
    turn.reply(
        Table(title, rows) if rows else phrase("No streaks yet. {command} starts yours.", command=turn.typed("wordle"))
    )
