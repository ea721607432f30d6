"""One player's Wordle, daily or for practice."""

from collections.abc import Collection
from dataclasses import dataclass

from wordhall.api import (
    Button,
    Line,
    Manner,
    Miss,
    Move,
    Part,
    PlayerId,
    Span,
    Style,
    Turn,
    TypedMatch,
    Urgency,
    duration,
    phrase,
    plain,
)
from wordhall.games.moves import GiveUp, Guess
from wordhall.games.wordle import diary
from wordhall.games.wordle.board import GIVING_UP, NO_COST, Board, answer_attempt, guess_in, revealed
from wordhall.games.wordle.options import WordleOptions
from wordhall.games.wordle.screens import FIRST_GUESS, SoloScreen
from wordhall.games.wordle.words import next_word, title_of, today_in, yesterday_in

PRAISE = (
    phrase("A hole in one!"),
    phrase("Astonishing!"),
    phrase("Very sharp!"),
    phrase("Nicely done!"),
    phrase("Got there!"),
    phrase("Just in time!"),
)
MY_WORDS = Button(phrase("My words"), "wordle board daily", private=True)
MY_PRACTICE = Button(phrase("The answer"), "wordle board", private=True)


@dataclass
class Solo(TypedMatch):
    kind = "wordle"
    personal = True

    player: PlayerId
    board: Board
    day: int
    daily: bool
    public: bool
    """It began in a room, and has a board there."""
    moved_privately: bool
    posted_at: float
    """Names the messages that hold its board."""
    lost_at: float = 0
    colourblind: bool = False
    on_screen: bool = False
    """Its last move was on a screen, which shows the board and the clock. Chat then gets only the result."""

    def players(self) -> Collection[PlayerId]:
        return (self.player,)

    # Moves

    def read(self, line: Line) -> Move | None:
        if self.board.is_talk(line) or not (line.private or self.public):
            return None
        if line.words in GIVING_UP and (line.word != "stop" or line.private == self.moved_privately):
            return GiveUp()
        return Guess(word) if (word := guess_in(line)) else None

    def hear_stray(self, turn: Turn, line: Line) -> bool:
        return answer_attempt(self, turn, line)

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return (Guess, GiveUp) if viewer == self.player else ()

    def play(self, turn: Turn, move: Move) -> Miss | None:
        self.on_screen = turn.on_screen
        if not isinstance(move, Guess):
            self.moved_privately = turn.private or not self.public
            self.finish(turn, phrase("Given up."))
            return None
        self.moved_privately = turn.private
        self.restart_clock(turn)
        turn.conceal()
        if fault := self.board.fault(turn, move.word) or self.hard_mode_fault(turn, move.word):
            return Miss((fault, NO_COST))
        self.board.guesses.append(move.word)
        if self.board.solved:
            guesses = len(self.board.guesses)
            self.finish(turn, (phrase("Solved in {guesses}.", guesses=guesses), PRAISE[guesses - 1]))
        elif self.board.over:
            self.finish(turn, phrase("Out of guesses."))
        else:
            self.show(turn)
        return None

    def hard_mode_fault(self, turn: Turn, word: str) -> Part:
        hint = self.board.unused_hint(word) if self.board.hard else None
        if hint and self.daily and not turn.can_tell(self.player):
            return phrase("Hard mode: that doesn't use all you've found.")
        if hint and self.daily and not turn.private:
            # Onlookers may have the daily word still to play, so they are not told its letter.
            turn.tell(self.player, hint, urgency=Urgency.REPLY)
            return phrase("Hard mode: that doesn't use all you've found. I've told you why in private.")
        return hint

    def give_way(self, turn: Turn) -> bool:
        stop = turn.typed("wordle stop")
        turn.reply(turn.you, phrase("You have a Wordle open. Finish it, or say {command}.", command=stop))
        self.posted_at, self.on_screen = turn.now, turn.on_screen
        if turn.private:
            turn.reply(self.own_picture(turn))
        else:
            self.show(turn)
        return False

    # The clock

    def restart_clock(self, turn: Turn) -> None:
        options = turn.options(WordleOptions)
        self.lost_at = turn.now + options.idle
        self.wake_at = self.lost_at - options.warning if options.warning < options.idle else self.lost_at

    def wake(self, turn: Turn) -> None:
        if turn.now >= self.lost_at:
            self.nudge(turn, phrase("Your Wordle ran out of time."))
            self.finish(turn, phrase("Out of time."))
        else:
            self.wake_at, left = self.lost_at, Span(duration(self.lost_at - turn.now), Style.CLOCK)
            stake = phrase("Without one, today's game and your streak are lost.") if self.daily else None
            warning = phrase("{time} left for your next Wordle guess!", time=left), stake
            self.nudge(turn, warning, self.lost_at, vital=self.daily)

    def resume(self, turn: Turn, since: float) -> None:
        if not yesterday_in(turn) <= self.day <= today_in(turn) + 1:
            void = phrase("I was away so long that your Wordle is void. It does not count against you.")
            self.nudge(turn, void, vital=True)
            turn.end(self)
        else:
            self.restart_clock(turn)
            fresh = duration(self.lost_at - turn.now)
            news = phrase("I'm back, and your Wordle is still on. You have {time} to guess.", time=fresh)
            self.nudge(turn, news, self.lost_at)

    def nudge(self, turn: Turn, news: Part, until: float | None = None, *, vital: bool = False) -> None:
        """Speak to the player where they last moved. A screen has its own clock, but may have been put aside."""
        if self.on_screen and not vital:
            return
        manner: Manner = {"urgency": Urgency.TIMED, "expires_at": until} if until else {}
        manner["owner"] = self.player
        if self.moved_privately:
            turn.tell(self.player, news, **manner)
        else:
            turn.say(turn.name(self.player), ": ", news, **manner)

    def finish(self, turn: Turn, ending: Part) -> None:
        finished, share = diary.Finished(self.board, self.day, self.daily, turn.now), None
        finished.timed_out = turn.now >= self.lost_at and not self.board.over
        if self.daily:
            share = Button(
                phrase("Share"), "wordle share", copy=plain(finished.shared(turn, colourblind=self.colourblind))
            )
        turn.end(self)
        self.show(turn, (ending, diary.settle(turn, self.player, finished)), keepsake=share)
        if not self.board.solved and (turn.on_screen or not self.on_screen):
            turn.tell(self.player, revealed(turn, self.board.answer))

    # What is shown

    def screen(self, turn: Turn, viewer: PlayerId | None) -> SoloScreen:
        """Onlookers never see a guess at the daily word, and nothing but tiles while the player guesses in private."""
        own, in_the_open = viewer == self.player, not self.moved_privately
        words = own or (in_the_open and not self.daily)
        return SoloScreen(
            title_of(self.day, daily=self.daily),
            turn.name(self.player).text,
            self.daily,
            self.board.hard,
            self.board.seen(turn.language, words=words, letters=own or (in_the_open and not self.over)),
            until=None if self.over else self.lost_at,
            over=self.over,
            solved=self.board.solved,
            answer=turn.lexicon.spelled(self.board.answer) if own and self.over else None,
            colourblind=self.colourblind,
        )

    def progress(self, turn: Turn, screen: SoloScreen) -> Part:
        if self.board.guesses:
            return screen.board.progress()
        exposed = self.daily and not self.moved_privately
        secret = phrase("To keep your words secret, guess in private.") if exposed else None
        if not turn.can_tell(self.player):
            secret = phrase("Through a relay, everybody sees your guesses, and I can't tell you a word that you miss.")
        return (
            FIRST_GUESS,
            secret,
            phrase("Go {time} without a guess and the game is lost.", time=duration(turn.options(WordleOptions).idle)),
        )

    def own_picture(self, turn: Turn) -> Part:
        screen = self.screen(turn, self.player)
        return screen.picture(self.progress(turn, screen))

    def show(self, turn: Turn, ending: Part = None, keepsake: Part = None) -> None:
        slot = f"wordle {self.player} {self.posted_at}"
        urgency = Urgency.RESULT if self.over else Urgency.REPLY
        screen = self.screen(turn, self.player)
        status = ending or self.progress(turn, screen)
        tomorrow = next_word(turn) if self.daily and self.over else None
        own = screen.picture(status), keepsake, tomorrow
        if self.moved_privately and not self.on_screen:
            turn.tell(self.player, own, slot=slot, urgency=urgency)
        if self.public and (self.over or not self.on_screen):
            more = MY_WORDS if self.daily else MY_PRACTICE if self.over and not self.board.solved else None
            shared = self.screen(turn, None).picture(status, spoiler=self.daily), more, tomorrow
            quiet = self.moved_privately and not self.over
            turn.say(shared, own=own, owner=self.player, slot=slot, quiet=quiet, urgency=urgency)
