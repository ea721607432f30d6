"""Gives a message to the first command or game that claims it."""

from collections.abc import Callable, Iterator
from functools import partial

from wordhall.api import DAY, Command, Line, Message, Part, Refusal, Room, phrase, tidy
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.arguments import find_command, read_arguments, without_prefix
from wordhall.engine.batch import Batch
from wordhall.engine.places import nowhere, room_at, room_id
from wordhall.engine.screens import play_move
from wordhall.engine.settings import LONGEST_PREFIX
from wordhall.engine.turn import GameTurn
from wordhall.engine.waking import step_match
from wordhall.store.schema import ENGINE, MatchRow, MemoRow
from wordhall.words import ListTooSmall

LONGEST_LINE = 16_000
_GREETINGS = ("hello", "hi", "hey")

Claimant = Callable[[GameTurn], bool]


class Router:
    """The way of one message."""

    def __init__(self, batch: Batch, connection: str, message: Message) -> None:
        self._batch = batch
        self._connection = connection
        self._message = message
        self._author = batch.players.find(connection, message.author)
        self._room = message.room or self._last_room() or message.home or nowhere(connection)
        self._private = message.room is None or message.confidential
        self._for_the_bot = self._private or message.addressed or message.command
        self._game = message.game
        self._offered: set[str] = set()

    def route(self) -> bool:
        """Whether anything claimed the message."""
        room = None if self._private else self._message.room
        bystanders = self._batch.tables.matches.where("held_by_room", room_id(room)) if room else []
        claimed = self._find_claimant()
        for row in bystanders:
            if row.kind in self._batch.rulebook.overhearers and row.kind not in self._offered:
                step_match(self._batch, row.id, lambda match, turn: match.overhear(turn))
        return claimed

    def _find_claimant(self) -> bool:
        failed = False
        for name, claimant in self._claimants():
            self._offered.add(name)
            with self._batch.contained(name, self._room) as attempt:
                if self._offer(claimant):
                    return True
            failed |= attempt.failed
            if failed and name == "command":
                return self._apologise()
        return failed and self._for_the_bot and self._apologise()

    def _claimants(self) -> Iterator[tuple[str, Claimant]]:
        message = self._message
        if isinstance(message, ScreenMessage) and message.match is not None:
            yield "move", partial(play_move, message)
            return
        if len(message.text) > LONGEST_LINE:
            if self._for_the_bot:
                yield (
                    "limit",
                    _answer(phrase("That is too long for me. The limit is {most} characters.", most=LONGEST_LINE)),
                )
            return
        text = tidy(message.text)
        order = text if message.command else None if message.game else self._after_prefix(text)
        if order is not None:
            yield from self._command(order, insist=self._private or message.command)
            return
        yield from self._moves(text)
        if message.game or message.confidential:
            if self._private:
                yield "no move", _answer(phrase("No game here took that."))
        elif self._for_the_bot:
            line = Line.read(text, private=self._private, addressed=True, language=self._turn().language)
            for game in self._batch.rulebook.games:
                if game.hear:
                    yield game.name, partial(lambda hear, turn: hear(turn, line), game.hear)
            yield from self._command(text, insist=False)
            # A player's other stray lines are mostly guesses that came too early or too late.
            if self._private and line.words and (self._author is None or line.words[0] in _GREETINGS):
                yield "greeting", _greet

    def _after_prefix(self, text: str) -> str | None:
        if text[:LONGEST_PREFIX].isalnum():  # every prefix ends in a symbol
            return None
        order = without_prefix(text, self._turn().prefix)
        if order is None and self._private:
            return without_prefix(text, self._batch.rulebook.prefix)
        return order

    def _command(self, text: str, *, insist: bool) -> Iterator[tuple[str, Claimant]]:
        if found := find_command(text, self._batch.rulebook.commands):
            self._game = self._batch.rulebook.game_of_command.get(found[0].name)
            yield "command", partial(_run_command, *found)
        elif insist:
            yield "command", _answer(phrase("I don't know that command. Try {help}.", help=self._turn().typed("help")))

    def _moves(self, text: str) -> Iterator[tuple[str, Claimant]]:
        matches, room = self._batch.matches, self._message.room
        if self._private and self._author:
            yield from self._hearers(matches.of_player(self._author.id), text, private=True)
        if room:
            rows = matches.of_room(room, self._author.id if self._author and not self._private else None)
            yield from self._hearers([row for row in rows if row.room == room_id(room)], text, private=False)

    def _hearers(self, rows: list[MatchRow], text: str, *, private: bool) -> Iterator[tuple[str, Claimant]]:
        rulebook, line = self._batch.rulebook, None
        for row in rows:
            if self._message.game in (None, rulebook.game_of_kind[row.kind].name):
                if line is None or line.language.code != row.language:
                    language = rulebook.languages[row.language]
                    line = Line.read(text, private=private, addressed=self._for_the_bot, language=language)
                yield row.kind, partial(_play, row, line)

    def _offer(self, claimant: Claimant) -> bool:
        try:
            with self._batch.step():
                turn = self._turn()
                if claimed := claimant(turn):
                    self._note_visit(turn)
                return claimed
        except Refusal as refusal:
            return self._offer(_answer(*refusal.parts))
        except ListTooSmall:
            return self._offer(_answer(phrase("The word list is too small for that game.")))

    def _note_visit(self, turn: GameTurn) -> None:
        players, player = self._batch.players, turn.player
        if self._batch.tables.players.get(player) is None:
            return  # they have just been forgotten
        if self._message.room:
            players.visit(player, self._message.room)

    def _apologise(self) -> bool:
        return self._offer(_answer(phrase("Sorry, something went wrong on my side. That didn't count.")))

    def _turn(self) -> GameTurn:
        return GameTurn(self._batch, self._room, self._message, self._connection, self._game)

    def _last_room(self) -> Room | None:
        return room_at(self._batch.tables, self._author.room) if self._author and self._author.room else None


def _answer(*parts: Part) -> Claimant:
    def answer(turn: GameTurn) -> bool:
        turn.turn_down(parts)
        return True

    return answer


def _greet(turn: GameTurn) -> bool:
    """Once a day at most, so that two bots cannot keep each other talking."""
    memos, key = turn.batch.tables.memos, f"greeted {turn.player}"
    if (greeted := memos.get(ENGINE, key)) and turn.now < (greeted.expires_at or 0):
        return False
    memos.put(MemoRow(ENGINE, key, "", turn.now + DAY))
    turn.reply(phrase("Hello! I host word games. Say {help} to see them.", help=turn.typed("help")))
    return True


def _play(row: MatchRow, line: Line, turn: GameTurn) -> bool:
    live = turn.batch.matches.open(row.id)
    return live is not None and live.match.hear(turn.on(live), line)


def _run_command(command: Command, rest: str, turn: GameTurn) -> bool:
    if command.staff and not turn.staff:
        raise Refusal(phrase("That command is for staff."))
    _ = turn.player  # brings their name up to date before anything prints it
    earlier, slow_jobs = len(turn.batch.posts), len(turn.batch.slow_jobs)
    command.run(turn, **read_arguments(turn, command, rest))
    if turn.message and turn.message.room is None and turn.has_room:
        posts = turn.batch.posts[earlier:]
        answered = len(turn.batch.slow_jobs) > slow_jobs or any(post.private for post in posts)
        if any(match.personal and match.players() for match in turn.begun):
            turn.reply(phrase("This game counts in {server}.", server=turn.room.server_name))
        elif not all(match.personal for match in turn.begun) or not answered:
            room = next((post.room for post in posts if post.room and not post.private), turn.room)
            turn.reply(phrase("Over to {room}.", room=room.full_name))
    return True
