"""One game of Worddle, from its lobby to its results."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from wordhall.api import (
    WORD_GAME,
    Countdown,
    LetterGrid,
    Line,
    Miss,
    Move,
    Note,
    Part,
    PlayerId,
    Refusal,
    Span,
    Style,
    Text,
    Turn,
    TypedMatch,
    Urgency,
    duration,
    joined,
    phrase,
    plural,
    strong,
    text,
)
from wordhall.games.boards import TOO_MANY, puzzles_of, too_many
from wordhall.games.grids import Fault, Finder, FoundWord, fault_of, left_on, missed, refusals
from wordhall.games.moves import GiveUp, Join, Leave, PlayWords
from wordhall.games.standings import best_first, on_a_screen, scores, verdict, winners_of
from wordhall.games.votes import agreed_to_end
from wordhall.games.worddle.options import SHORTEST_WORD, Level, WorddleOptions
from wordhall.games.worddle.screen import GUESS, JOIN, WorddleScreen
from wordhall.words import Grid, points

SHORT_GAP = 120
"""Seconds of downtime after which a game is scored as it stood, instead of resumed."""
LONGEST_SEND = 60
"""Seconds for which a slow platform can hold the clock while the boards go out."""

TITLE = phrase("Worddle")
HEADING = strong(TITLE), ": "


@dataclass
class LastBoard(Note):
    kind = "worddle.last"

    letters: str = ""
    shortest: int = 3
    language: str = "en"


@dataclass
class Round(TypedMatch):
    kind = "worddle"
    version = 2
    slot = WORD_GAME

    level: Level
    letters: str
    recorded: bool = True
    found: dict[PlayerId, list[str]] = field(default_factory=dict)
    ends_at: float | None = None
    """None during the lobby."""
    sent_by: float = 0
    """Boards that go out before this push the end back, so that a slow send costs nobody time."""
    allowed_seconds: float = 0
    """The time to play that goes with those boards."""
    scored: bool = False
    votes: list[PlayerId] = field(default_factory=list)
    """To stop it."""
    on_screens: set[PlayerId] = field(default_factory=set)
    """Those whose last move was on a screen. It shows the board and the clock, so they are sent neither."""
    in_tournament: bool = False

    @classmethod
    def upgrade(cls, stored: dict[str, object], version: int) -> dict[str, object]:
        return stored | {"allowed_seconds": stored.get("allowed", 0)}

    @property
    def shortest(self) -> int:
        return SHORTEST_WORD[self.level]

    def players(self) -> Collection[PlayerId]:
        return self.found

    def puzzles(self) -> Collection[str]:
        return puzzles_of(self.letters) if self.recorded else ()

    # Moves

    def read(self, line: Line) -> Move | None:
        return PlayWords(line.words) if line.private and line.words and self.ends_at is not None else None

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        if viewer not in self.found:
            return (Join,)
        if self.ends_at is None:
            return (Leave, GiveUp) if len(self.found) > 1 else (GiveUp,)
        return (PlayWords,) if self.in_tournament else (PlayWords, GiveUp)

    def play(self, turn: Turn, move: Move) -> Miss | None:
        if turn.on_screen:
            self.on_screens.add(turn.player)
        else:
            self.on_screens.discard(turn.player)
        match move:
            case PlayWords(words):
                return TOO_MANY if too_many(words) else self.take(turn, words)
            case Join():
                if other := turn.seated(Round):
                    raise Refusal(already_in(turn.at(other)))
                self.join(turn)
                if not turn.on_screen:
                    news = phrase("{player} joined the Worddle.", player=turn.name(turn.player))
                    turn.say(news, urgency=Urgency.REPLY, expires_at=turn.now + 15)
            case Leave():
                del self.found[turn.player]
            case GiveUp():
                self.quit(turn)
        return None

    def join(self, turn: Turn) -> None:
        self.found[turn.player] = []
        welcome = phrase("You're in the Worddle in {room}.", room=turn.room.full_name)
        link = turn._screen_link()
        offer = (text(phrase("Or trace your words on a screen:")), link) if link else None
        if turn.on_screen:
            self.on_screens.add(turn.player)
        if self.ends_at is None:
            turn.tell(turn.player, welcome, phrase("The board will come here."), offer, urgency=Urgency.REPLY)
        else:
            turn.tell(turn.player, welcome, self.board(turn), offer, urgency=Urgency.TIMED)

    def typists(self) -> list[PlayerId]:
        return [player for player in self.found if player not in self.on_screens]

    def take(self, turn: Turn, words: tuple[str, ...]) -> Miss | None:
        mine, grid = self.found[turn.player], Grid(self.letters, turn.language)
        # An answer that came after the results would only hold up the next game.
        before, ends_at = len(mine), self.ends_at or turn.now
        refused: dict[Fault, list[str]] = defaultdict(list)
        for word in words:
            if fault := fault_of(turn, grid, word, self.shortest, mine):
                refused[fault].append(word)
            else:
                mine.append(word)
        if len(mine) == before:
            return Miss(refusals(turn, refused), expires_at=ends_at)
        accepted = phrase("Accepted: {words}.", words=", ".join(mine[before:]))
        turn.reply(accepted, refusals(turn, refused), expires_at=ends_at)
        return None

    def quit(self, turn: Turn) -> bool:
        movers = [player for player, words in self.found.items() if words]
        if agreed_to_end(turn, self.votes, players=self.found, movers=movers):
            turn.say(HEADING, phrase("stopped by {player}. It is not scored.", player=turn.name(turn.player)))
            self.close(turn)
        return True

    def give_way(self, turn: Turn) -> bool:
        turn.reply(turn.you, phrase("A Worddle is on. {command} joins it.", command=turn.typed("worddle")))
        return False

    # The clock

    def wake(self, turn: Turn) -> None:
        if self.ends_at is None:
            self.send_boards(turn, phrase("Go!"), turn.options(WorddleOptions).duration)
        elif turn.now >= self.ends_at:
            self.finish(turn, phrase("Time's up!"))
        else:
            self.wake_at = self.ends_at
            self.sent_by = 0
            warning = phrase("{time} left!", time=Span(duration(self.ends_at - turn.now), Style.CLOCK))
            for player in self.typists():
                turn.tell(player, warning, urgency=Urgency.TIMED, expires_at=self.ends_at)

    def send_boards(self, turn: Turn, opening: Part, seconds: float) -> None:
        self.allowed_seconds, self.sent_by = seconds, turn.now + LONGEST_SEND
        self.run_clock(turn)
        turn.say(HEADING, opening, self.board(turn), JOIN, urgency=Urgency.TIMED, receipt=self)
        for player in self.typists():
            turn.tell(player, opening, self.board(turn), urgency=Urgency.TIMED, receipt=self)

    def run_clock(self, turn: Turn) -> None:
        self.ends_at = turn.now + self.allowed_seconds
        warn_at = self.ends_at - turn.options(WorddleOptions).warning
        self.wake_at = warn_at if warn_at > turn.now else self.ends_at

    def delivered(self, turn: Turn) -> None:
        if turn.now <= self.sent_by:
            self.run_clock(turn)

    def resume(self, turn: Turn, since: float) -> None:
        short_gap = turn.now - since <= SHORT_GAP
        if self.ends_at is None and short_gap:
            super().resume(turn, since)
        elif self.ends_at is None:
            turn.end(self)
            again = turn.typed("worddle")
            turn.say(phrase("I was away too long, so that Worddle is off. {command} starts another.", command=again))
        elif short_gap and self.ends_at > since:
            self.send_boards(turn, phrase("I'm back!"), self.ends_at - since)
        else:
            self.finish(turn, phrase("I was cut off, so it is scored as it stood."))

    # The end

    def finders(self) -> Counter[str]:
        return Counter(word for words in self.found.values() for word in set(words))

    def totals(self) -> dict[PlayerId, int]:
        finders = self.finders()
        return {player: sum(points(w) for w in set(words) if finders[w] == 1) for player, words in self.found.items()}

    def finish(self, turn: Turn, opening: Part) -> None:
        finders, totals = self.finders(), self.totals()
        details = {player: _word_list(words, finders) for player, words in self.found.items() if words}
        winners, self.scored = winners_of(totals), True
        ratings = turn.records.result("worddle", self.found, winners, points=totals) if self.recorded else None
        level = f" {self.level}" * (self.level != turn.options(WorddleOptions).difficulty)
        turn.say(
            (HEADING, opening, verdict(turn, winners)),
            scores(turn, totals, details),
            ratings,
            missed(turn, Grid(self.letters, turn.language), finders, self.shortest),
            phrase("Replay: {command}", command=turn.typed(f"worddle board {self.letters}{level}")),
        )
        self.close(turn)

    def close(self, turn: Turn) -> None:
        if self.ends_at is not None:
            turn.records.save(LastBoard(self.letters, self.shortest, turn.language.code), turn.room.key)
        turn.end(self)

    # What is shown

    def board(self, turn: Turn) -> Part:
        left = (self.ends_at or turn.now) - turn.now
        rules = plural(
            "{time} to find words of {count} letter or more. Send them to me in private.",
            "{time} to find words of {count} letters or more. Send them to me in private.",
            self.shortest,
            time=duration(left),
        )
        return rules, LetterGrid(Grid(self.letters, turn.language).rows), Countdown(turn.now + left), GUESS

    def screen(self, turn: Turn, viewer: PlayerId | None) -> WorddleScreen:
        grid = Grid(self.letters, turn.language)
        # During play, even a struck word or a lower total would tell a player what a rival has found.
        finders, totals = (self.finders(), self.totals()) if self.scored else (Counter[str](), {})
        winners, players = winners_of(totals), []
        for player, name in turn.names(on_a_screen(best_first(totals) or self.found, viewer)).items():
            known = self.scored or player == viewer
            words = [FoundWord(word, points(word), finders[word] > 1) for word in self.found[player] if known]
            total = sum(word.points for word in words if not word.struck) if known else None
            players.append(Finder(name, player == viewer, total, tuple(words), player in winners))
        return WorddleScreen(
            self.level,
            self.shortest,
            grid=() if self.ends_at is None else grid.rows,
            until=None if self.over else self.ends_at or self.wake_at,
            players=tuple(players),
            over=self.over,
            scored=self.scored,
            missed=left_on(turn, grid, finders, self.shortest) if self.scored else (),
        )


def already_in(turn: Turn) -> Part:
    return phrase("You're already in the Worddle in {room}.", room=turn.room.full_name)


def _word_list(words: list[str], finders: Counter[str]) -> Text:
    in_order = sorted(words, key=lambda word: (finders[word] > 1, -len(word), word))
    return text(joined(" ", (Span(word, Style.STRUCK if finders[word] > 1 else Style.PLAIN) for word in in_order)))
