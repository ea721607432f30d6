"""One tournament, from its lobby to its winner."""

from collections.abc import Collection
from dataclasses import dataclass, field

from wordhall.api import (
    Countdown,
    Game,
    Line,
    Move,
    Part,
    PlayerId,
    Refusal,
    Result,
    Turn,
    Urgency,
    duration,
    listed,
    phrase,
    plural,
    strong,
)
from wordhall.api._umpire import Umpire, rounds_of
from wordhall.games.moves import GiveUp, Join, Leave
from wordhall.games.standings import best_first, on_a_screen, verdict, winners_of
from wordhall.games.tournament.options import TournamentOptions
from wordhall.games.tournament.scoring import earned_in
from wordhall.games.tournament.screen import JOIN, Entrant, TournamentScreen
from wordhall.games.votes import agreed_to_end
from wordhall.words import ListTooSmall

TITLE = phrase("Tournament")
HEADING = strong(TITLE), ": "

USUAL_ROUNDS, MOST_ROUNDS = 5, 20
FIRST_GAMES = ("scramble", "wordshrink", "wordtwist", "worddle", "wordle")
"""An operator's own games come after these."""
MOST_PLAY_OFFS = 3
IDLE_ROUNDS = 4
"""Somebody who makes no move in so many has left. Three in a row can be puzzles that few have an answer to."""
PATIENCE = 120
"""Seconds of waiting for a slow platform, for a game that is in the way, or for a round that runs over."""
RETRY = 5


@dataclass
class Tournament(Umpire):
    kind = "wordhall.tournament"

    rounds: int = USUAL_ROUNDS
    points: dict[PlayerId, int] = field(default_factory=dict)
    """Of all who have entered. They are kept for somebody who leaves and comes back."""
    present: dict[PlayerId, int] = field(default_factory=dict)
    """Those who have not left, each with the number of rounds that were over at their last sign of life."""
    playing: list[PlayerId] = field(default_factory=list)
    """In the round that is on."""
    earned: dict[PlayerId, int] = field(default_factory=dict)
    played: int = 0
    """Rounds that are over, play-offs among them."""
    game: str = ""
    """That of the round that is on or next. Empty in the lobby."""
    seconds: float = 0
    """What that round lasts."""
    patient_until: float = 0
    tied: list[PlayerId] = field(default_factory=list)
    """The leaders, once the rounds are over. Play-offs thin them out."""
    movers: set[PlayerId] = field(default_factory=set)
    votes: list[PlayerId] = field(default_factory=list)
    """To stop it."""
    scored: bool = False

    # Who is in

    def players(self) -> Collection[PlayerId]:
        return self.present

    def has_the_room(self) -> bool:
        return bool(self.game) or len(self.present) > 1

    def is_closed(self) -> bool:
        return self.played + bool(self.round_match) >= self.rounds

    def admit(self, turn: Turn) -> None:
        if turn.player in self.playing:
            self.present[turn.player] = self.played + 1
            self.movers.add(turn.player)
        elif self.tied:
            raise Refusal(phrase("This is a play-off between {players}.", players=self.the_tied(turn)))
        elif turn.player in self.present:
            raise Refusal(phrase("You're in from the next round."))
        else:
            how = phrase("{command} joins at the next.", command=turn.typed("tournament"))
            raise Refusal(phrase("This round is for the tournament's players."), None if self.is_closed() else how)

    def objection(self, turn: Turn) -> Part:
        return phrase("A tournament is on, and it runs the games here. See {help}.", help=turn.typed("help tournament"))

    def read(self, line: Line) -> None:
        return None

    def allowed(self, viewer: PlayerId | None) -> Collection[type[Move]]:
        return (Leave, GiveUp) if viewer in self.present else () if self.is_closed() else (Join,)

    def play(self, turn: Turn, move: Move) -> None:
        match move:
            case Join():
                self.join(turn)
            case Leave():
                self.leave(turn)
            case GiveUp():
                self.quit(turn)

    def enter(self, turn: Turn) -> None:
        if turn.seated(Tournament):
            raise Refusal(phrase("You're in a tournament in another room."))
        self.points.setdefault(turn.player, 0)
        self.present[turn.player] = self.played + bool(self.round_match)
        if not turn.can_tell(turn.player):
            turn.reply(turn.you, phrase("Through a relay, you sit out the rounds that need private messages."))

    def join(self, turn: Turn) -> None:
        if self.is_closed():
            raise Refusal(phrase("It's too late to join this tournament."))
        self.enter(turn)
        player = turn.name(turn.player)
        if self.round_match:
            self.announce(turn, phrase("{player} joins the tournament at the next round.", player=player))
        else:
            self.announce(turn, phrase("{player} joined the tournament.", player=player))

    def leave(self, turn: Turn) -> None:
        del self.present[turn.player]
        self.playing = [player for player in self.playing if player != turn.player]
        self.movers.discard(turn.player)
        self.votes = [player for player in self.votes if player != turn.player]
        if not self.game:
            del self.points[turn.player]
        if self.present:
            self.announce(turn, phrase("{player} left the tournament.", player=turn.name(turn.player)))
        else:
            self.end_deserted(turn)

    def announce(self, turn: Turn, news: Part) -> None:
        if not turn.on_screen:
            turn.say(news, urgency=Urgency.REPLY, expires_at=turn.now + 30)

    def quit(self, turn: Turn) -> bool:
        movers = self.movers & set(self.present)
        if agreed_to_end(turn, self.votes, players=self.present, movers=movers):
            self.close(turn)
            turn.say(HEADING, phrase("stopped by {player}. It does not count.", player=turn.name(turn.player)))
        return True

    # The clock

    def open_lobby(self, turn: Turn, seconds: float, news: Part) -> None:
        self.wake_at = turn.now + seconds
        turn.say(
            (HEADING, news, plural("It has {count} round.", "It has {count} rounds.", self.rounds)),
            phrase("Say {command} to join.", command=turn.typed("tournament")),
            phrase("It begins in {time}.", time=duration(seconds)),
            (Countdown(self.wake_at, label=phrase("First round")), JOIN),
            urgency=Urgency.TIMED,
        )

    def wake(self, turn: Turn) -> None:
        self.present = {player: self.present[player] for player in rounds_of(turn).welcome(self.present)}
        if not self.game and len(self.present) < 2:
            self.close(turn)
            turn.say(HEADING, phrase("It takes two players, so it is off."))
        elif not self.present:
            self.end_deserted(turn)
        elif self.round_match:
            self.call_time(turn)
        elif not self.game:
            self.announce_round(turn)
        else:
            self.begin_round(turn)

    def delivered(self, turn: Turn) -> None:
        """The pause begins once the room has seen the standings."""
        if self.round_match is None:
            self.wake_at = turn.now + turn.options(TournamentOptions).pause

    def resume(self, turn: Turn, since: float) -> None:
        super().resume(turn, since)
        self.patient_until += turn.now - since
        if self.round_match:  # its game may begin the round anew
            self.run_clock(turn)

    # A round

    def announce_round(self, turn: Turn, news: Part = None) -> None:
        games = _in_order(turn)
        if not games:
            self.finish(turn)
            return
        names = [game.name for game in games]
        goes_on = self.game in names and self.played != self.rounds  # play-offs begin with the quickest games
        game = games[(names.index(self.game) + 1) % len(games) if goes_on else 0]
        pause, self.game = turn.options(TournamentOptions).pause, game.name
        self.wake_at, self.patient_until = turn.now + PATIENCE, turn.now + 2 * PATIENCE
        soon = phrase("It begins in {time}.", time=duration(pause))
        # Not everybody who came for one game knows the others. A daily game's summary is not about its round.
        how = None if self.played >= len(games) or self.tied or game.daily_prize else game.summary
        coming = phrase("Next: {round}.", round=strong(self.stage(turn)))
        turn.say(HEADING, news, coming, soon, how, JOIN, receipt=self)

    def begin_round(self, turn: Turn) -> None:
        game = next((game for game in _in_order(turn) if game.name == self.game), None)
        entrants = [player for player in self.tied or self.present if player in self.present]
        try:
            begun = rounds_of(turn).begin(game, entrants) if game else None
        except (Refusal, ListTooSmall):
            begun = game = None
        if begun:
            (self.round_match, self.seconds), self.playing = begun, entrants
            self.run_clock(turn)
        elif game and entrants and turn.now < self.patient_until:
            self.wake_at = turn.now + RETRY
        else:
            self.end_round(turn, {}, phrase("That round could not be played."))

    def run_clock(self, turn: Turn) -> None:
        self.wake_at, self.patient_until = turn.now + self.seconds, turn.now + self.seconds + PATIENCE

    def call_time(self, turn: Turn) -> None:
        """A round whose own clock is about to strike is left to it. Its result comes in a later step."""
        assert self.round_match
        rounds = rounds_of(turn)
        if rounds.is_on(self.round_match):
            own_clock = rounds.next_wake(self.round_match)
            if own_clock is None or own_clock > self.patient_until:
                rounds.call_time(self.round_match)
                own_clock = turn.now
            self.wake_at = max(own_clock, turn.now) + 1
        else:
            self.end_round(turn, {})

    def take_result(self, turn: Turn, result: Result) -> None:
        self.end_round(turn, earned_in(result, self.playing))

    def end_round(self, turn: Turn, earned: dict[PlayerId, int], news: Part = None) -> None:
        self.played, self.round_match, self.playing = self.played + 1, None, []
        if self.tied:
            self.tied = winners_of(earned) or self.tied
        else:
            self.earned = earned
            self.points = {player: points + earned.get(player, 0) for player, points in self.points.items()}
        if self.played < self.rounds:
            news = news, self.drop_the_idle(turn)
        else:
            self.tied = self.tied or winners_of(self.points)
        still_here = [player for player in self.tied if player in self.present]
        self.tied, standings = still_here or self.tied, self.screen(turn, None).standings()
        if not self.present:
            self.end_deserted(turn)
        elif self.played < self.rounds:
            self.announce_round(turn, (news, phrase("The standings:"), standings))
        elif len(still_here) > 1 and self.played < self.rounds + MOST_PLAY_OFFS:
            self.announce_round(turn, (news, phrase("{players} tied.", players=self.the_tied(turn)), standings))
        else:
            self.finish(turn, news)

    def drop_the_idle(self, turn: Turn) -> Part:
        idle = [player for player, seen in self.present.items() if self.played - seen >= IDLE_ROUNDS]
        self.present = {player: seen for player, seen in self.present.items() if player not in idle}
        names = listed([turn.name(player) for player in on_a_screen(idle, None)])
        return phrase("Out until they join again: {players}.", players=names) if idle else None

    # The end

    def end_deserted(self, turn: Turn) -> None:
        if any(self.points.values()):
            self.finish(turn, phrase("Everybody has left."))
        else:
            self.close(turn)
            turn.say(HEADING, phrase("Everybody has left."))

    def finish(self, turn: Turn, news: Part = None) -> None:
        self.tied, self.scored = self.tied or winners_of(self.points), True
        self.close(turn)
        ratings = turn.records.result("tournament", self.points, self.tied, points=self.points)
        turn.say(HEADING, news, verdict(turn, self.tied), self.screen(turn, None).standings(), ratings)

    def close(self, turn: Turn) -> None:
        if self.round_match:
            rounds_of(turn).call_off(self.round_match)
        self.round_match = None
        turn.end(self)

    # What is shown

    def the_tied(self, turn: Turn) -> Part:
        return listed([turn.name(player) for player in self.tied])

    def stage(self, turn: Turn) -> str:
        title = next((game.title for game in turn.games if game.name == self.game), "")
        if not self.game:
            return plural("A tournament of {count} round", "A tournament of {count} rounds", self.rounds)
        if self.tied:
            return phrase("{game}, as a play-off", game=title)
        return phrase("{game}, round {number} of {rounds}", number=self.played + 1, rounds=self.rounds, game=title)

    def screen(self, turn: Turn, viewer: PlayerId | None) -> TournamentScreen:
        winners = self.tied if self.scored else []
        playing = self.playing if self.round_match else self.tied or self.present
        order = dict.fromkeys([*winners, *best_first(self.points)])
        players = tuple(
            Entrant(
                name, p == viewer, self.points[p], self.earned.get(p, 0), p in self.present, p in playing, p in winners
            )
            for p, name in turn.names(on_a_screen(order, viewer)).items()
        )
        round = str(self.round_match) if self.round_match else None
        return TournamentScreen(self.stage(turn), self.game, round, self.wake_at, players, self.over, self.scored)


def _in_order(turn: Turn) -> list[Game]:
    place = {name: number for number, name in enumerate(FIRST_GAMES)}
    return sorted(rounds_of(turn).games(), key=lambda game: place.get(game.name, len(place)))
