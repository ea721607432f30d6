"""Worddle: a timed grid on which only the words that no rival found count."""

from collections.abc import Sequence

from wordhall.api import (
    Button,
    Game,
    Param,
    PlayerId,
    Refusal,
    Turn,
    Urgency,
    command,
    duration,
    listed,
    phrase,
    plural,
)
from wordhall.games.boards import puzzles_of
from wordhall.games.grids import scoring_words, solve_ahead
from wordhall.games.moves import Join
from wordhall.games.standings import in_points
from wordhall.games.worddle.options import FAMILIAR_WORDS, LEVEL_NAMES, SHORTEST_WORD, Level, WorddleOptions
from wordhall.games.worddle.round import HEADING, TITLE, LastBoard, Round, already_in
from wordhall.games.worddle.screen import JOIN
from wordhall.words import Grid, deal_grid, points

LEVEL = Param("level", phrase("Sets the shortest word"), choices=tuple(SHORTEST_WORD), optional=True)


@command("worddle", phrase("Start a Worddle, or join the one that is on"), LEVEL)
def start(turn: Turn, level: Level | None = None) -> None:
    _play(turn, level)


@command("worddle big", phrase("Play on a 5x5 grid"), LEVEL)
def big(turn: Turn, level: Level | None = None) -> None:
    _play(turn, level, size=5)


@command(
    "worddle board", phrase("Replay a board, unrecorded"), Param("letters", phrase("Row by row, with q for Qu")), LEVEL
)
def replay(turn: Turn, letters: str, level: Level | None = None) -> None:
    tiles = letters if len(letters) in (16, 25) else letters.replace("qu", "q")
    if not (turn.language.spells(tiles) and len(tiles) in (16, 25)):
        raise Refusal(phrase("A board is 16 or 25 letters, row by row, with q for Qu."))
    grid = Grid(tiles, turn.language)
    if grid.shows_hidden(turn.lexicon):
        raise Refusal(phrase("That board spells a word that I don't print."))
    _play(turn, level, given=grid)


def _play(turn: Turn, level: Level | None, size: int = 4, given: Grid | None = None) -> None:
    turn.need_private()
    if current := turn.seated(Round):
        if current.ends_at is not None:
            turn.tell(turn.player, current.board(turn.at(current)), urgency=Urgency.REPLY)
        turn.reply(turn.you, already_in(turn.at(current)))
    elif current := turn.find(Round):
        current.play(turn.at(current), Join())
    elif turn.make_way(Round):
        if given and turn.is_live(puzzles_of(given.letters)):
            raise Refusal(phrase("That board is being played for points. Try again when that game is over."))
        level = level or turn.options(WorddleOptions).difficulty
        grid = given or _deal(turn, level, size)
        _open_lobby(turn, Round(level, grid.letters, recorded=given is None))
        if given:
            solve_ahead(turn, given)


def _deal(turn: Turn, level: Level, size: int = 4) -> Grid:
    return deal_grid(turn.lexicon, turn.rng, at_least=FAMILIAR_WORDS[level], shortest=SHORTEST_WORD[level], size=size)


def _tournament_round(turn: Turn, players: Sequence[PlayerId]) -> float:
    options = turn.options(WorddleOptions)
    players = list(filter(turn.can_tell, players))
    if players and turn.make_way(Round):
        level, found = options.difficulty, {player: list[str]() for player in players}
        turn.begin(game := Round(level, _deal(turn, level).letters, found=found, in_tournament=True))
        game.send_boards(turn, phrase("Go!"), options.duration)
    return options.duration


def _open_lobby(turn: Turn, game: Round) -> None:
    lobby = turn.options(WorddleOptions).lobby
    game.wake_at = turn.now + lobby
    turn.begin(game)
    turn.say(
        HEADING,
        phrase("{player} started a game at {level}.", player=turn.name(turn.player), level=LEVEL_NAMES[game.level]),
        phrase("Say {command} to join.", command=turn.typed("worddle")),
        phrase("It begins in {time}.", time=duration(lobby)) if lobby else None,
        JOIN,
        urgency=Urgency.TIMED,
    )
    game.join(turn)


@command("worddle stop", phrase("Stop the game, unscored, or vote to"), gives_up=True)
def stop(turn: Turn) -> None:
    turn.quit("worddle")


@command("worddle stats", phrase("What the last board held"))
def stats(turn: Turn) -> None:
    if turn.find(Round):
        raise Refusal(phrase("Not while the game is on!"))
    last = turn.records.load(LastBoard, turn.room.key)
    if not last.letters or last.language != turn.language.code:
        raise Refusal(phrase("No Worddle has been played here yet."))
    words = scoring_words(turn, Grid(last.letters, turn.language), last.shortest)
    fit = list(filter(turn.lexicon.may_volunteer, words))
    most = max(map(len, fit), default=0)
    longest = [turn.lexicon.spelled(word) for word in fit if len(word) == most][:5]
    turn.reply(
        plural(
            "The last board held {count} word of {shortest} letters or more, worth {points}.",
            "The last board held {count} words of {shortest} letters or more, worth {points}.",
            len(words),
            shortest=last.shortest,
            points=in_points(sum(map(points, words))),
        ),
        phrase("Longest: {words}.", words=listed(longest)) if longest else None,
    )


WORDDLE = Game(
    "worddle",
    TITLE,
    phrase("Find words in touching tiles, in secret and against the clock: only those that no rival found count."),
    commands=(start, big, replay, stop, stats),
    matches=(Round,),
    options=WorddleOptions,
    shortcuts=(Button(phrase("Big board"), "worddle big"), Button(phrase("Last board"), "worddle stats")),
    round=_tournament_round,
)
