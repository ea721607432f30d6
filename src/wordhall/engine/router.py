"""Gives a message to the first command or game that claims it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from wordhall.api import (
    DAY,
    Command,
    Line,
    Match,
    Message,
    Part,
    Refusal,
    Room,
    Span,
    TypedMatch,
    bare,
    duration,
    phrase,
)
from wordhall.api._line import tidy_within
from wordhall.engine.access import Access, Shut, has_pass, shut_out_of
from wordhall.engine.actions import ScreenMessage
from wordhall.engine.arguments import without_prefix
from wordhall.engine.batch import Batch
from wordhall.engine.commanding import run_command
from wordhall.engine.flood import PAUSE, Flood, Verdict
from wordhall.engine.passes import Passes
from wordhall.engine.places import nowhere, room_at, room_id
from wordhall.engine.rounds import check_entrant
from wordhall.engine.screens import play_move
from wordhall.engine.settings import LONGEST_PREFIX, settings_of
from wordhall.engine.turn import GameTurn, Speaker
from wordhall.engine.waking import step_match
from wordhall.store.schema import ENGINE, MatchRow, MemoRow
from wordhall.words import ListTooSmall

LONGEST_LINE = 16_000
_GREETINGS = ("hello", "hi", "hey")
_MOST_AROUND_A_NAME = 8
"""Emoji and the like, in a line of one word."""
_EVEN_IF_IGNORED = ("mydata", "forgetme", "forgetme confirm")

Claimant = Callable[[GameTurn], bool]
Claimants = Iterator[tuple[str, Claimant]]


class Router:
    """The way of one message."""

    def __init__(self, batch: Batch, connection: str, message: Message, flood: Flood | None = None) -> None:
        self._batch = batch
        self._connection = connection
        self._message = message
        self._flood = flood
        self._author = batch.players.find(connection, message.author)
        self._access = Access(batch, connection, message, self._author)
        self._access.note_whereabouts()
        # Somebody who types beside a screen is looking at that room, wherever they last played.
        in_view = message.home if message.beside_screen else None
        self._home = message.room or in_view or self._last_room() or message.home or nowhere(connection)
        self._shut = self._access.shut(self._home)
        self._room = nowhere(connection) if self._shut and message.room is None else self._home
        """Where it acts. Somebody who is shut out of their last room is like one who has never been in any."""
        self._private = message.room is None or message.confidential
        self._for_the_bot = self._private or message.addressed or message.command
        self._game = message.game
        self._offered: set[str] = set()
        self._verdict: Verdict | None = None
        self._lines: dict[str, Line] = {}

    def route(self) -> bool:
        """Whether anything claimed the message."""
        room = None if self._private or self._shut else self._message.room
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

    # Who may claim it

    def _claimants(self) -> Claimants:
        message = self._message
        if isinstance(message, ScreenMessage) and message.pass_key and (fault := self._fault_of_pass(message)):
            yield "pass", _answer(fault)
            return
        if isinstance(message, ScreenMessage) and message.match is not None:
            yield "move", _answer(shut_out_of(self._home, self._shut)) if self._shut else partial(play_move, message)
            return
        unheard = self._shut is not None and (self._shut is Shut.IGNORED or message.room is not None)
        if (text := tidy_within(message.text, LONGEST_LINE)) is None:
            if self._for_the_bot and not unheard:
                yield (
                    "limit",
                    _answer(phrase("That is too long for me. The limit is {most} characters.", most=LONGEST_LINE)),
                )
            return
        order = text if message.command else None if message.game else self._after_prefix(text)
        if order is not None:
            yield from self._command(order, unheard, insist=self._private or message.command)
            return
        yield from self._moves(text)
        if message.game or message.confidential:
            if self._private:
                yield from self._moves(text, stray=True)
                why = shut_out_of(self._home, self._shut) if self._shut else phrase("No game here took that.")
                yield "no move", _answer(why)
        elif self._for_the_bot and unheard:
            yield from self._command(text, unheard, insist=False)
        elif self._for_the_bot:
            line = self._line(text, self._private, self._turn().language.code)
            for game in self._batch.rulebook.games:
                if game.hear:
                    yield game.name, partial(lambda hear, turn: hear(turn, line), game.hear)
            yield from self._command(text, unheard, insist=False)
            # A player's other stray lines are mostly guesses that came too early or too late.
            if self._private and line.words and (self._author is None or line.words[0] in _GREETINGS):
                yield "greeting", _greet
            if self._private:
                yield from self._moves(text, stray=True)

    def _fault_of_pass(self, message: ScreenMessage) -> str | None:
        rulebook = self._batch.rulebook
        row = Passes(self._batch.tables, self._batch.now).current(message.pass_key or "")
        if row is None or row.user_id != message.author.id:
            return phrase(
                "This screen has ended. {command} in the room gives a new one.", command=self._typed("screen")
            )
        if self._shut:
            return shut_out_of(self._home, self._shut)
        command, _ = rulebook.command_names.find(message.text) or (None, "")
        if message.command and not (command and (command.name in rulebook.game_of_command or command.gives_up)):
            return phrase("This screen is for the games alone.")
        return None

    def _typed(self, command: str) -> Span:
        return self._turn().typed(command)

    def _after_prefix(self, text: str) -> str | None:
        if text[:LONGEST_PREFIX].isalnum():  # every prefix ends in a symbol
            return None
        default = self._batch.rulebook.prefix
        order = without_prefix(text, settings_of(self._batch.tables, self._home.server_key).prefix or default)
        return without_prefix(text, default) if order is None and self._private else order

    def _command(self, text: str, unheard: bool, *, insist: bool) -> Claimants:
        command, rest = self._batch.rulebook.command_names.find(text) or (None, "")
        if command and self._is_heard_anyway(command):
            self._room, self._shut, unheard = self._home, None, False
        if unheard:
            # A slash command or a button must be answered, and only its author sees that.
            if self._shut and self._message.confidential:
                yield "command", _answer(shut_out_of(self._home, self._shut))
        elif command:
            self._game = self._batch.rulebook.game_of_command.get(command.name)
            yield "command", partial(self._unless_flooding, partial(run_command, command, rest))
        elif insist:
            yield "command", _answer(phrase("I don't know that command. Try {help}.", help=self._typed("help")))

    def _is_heard_anyway(self, command: Command) -> bool:
        if self._shut and command.staff and (self._message.beside_screen or isinstance(self._message, ScreenMessage)):
            return self._is_staff()  # no sanction keeps a hall's host from their own tools
        if self._shut in (Shut.IGNORED, Shut.SILENT) and command.staff:
            return self._is_staff()
        silent_here = not self._private and settings_of(self._batch.tables, self._home.server_key).is_silent(self._home)
        in_private = self._message.confidential or self._shut is Shut.IGNORED
        return bool(self._shut) and in_private and command.name in _EVEN_IF_IGNORED and not silent_here

    def _moves(self, text: str, *, stray: bool = False) -> Claimants:
        matches, room = self._batch.matches, self._message.room
        if self._private and self._author:
            own = filter(self._access.reaches, matches.of_player(self._author.id))
            yield from self._hearers(list(own), text, private=True, stray=stray)
        if room and not self._shut:
            rows = matches.of_room(room, self._author.id if self._author and not self._private else None)
            here = room_id(room)
            yield from self._hearers([row for row in rows if row.room == here], text, private=False, stray=stray)

    def _hearers(self, rows: list[MatchRow], text: str, *, private: bool, stray: bool) -> Claimants:
        rulebook = self._batch.rulebook
        for row in rows:
            if self._message.game not in (None, rulebook.game_of_kind[row.kind].name):
                continue
            if self._message.beside_screen and issubclass(rulebook.match_kinds[row.kind], TypedMatch):
                continue
            if stray and rulebook.match_kinds[row.kind].hear_stray is Match.hear_stray:
                continue
            line = self._line(text, private, row.language)
            room = room_at(self._batch.tables, row.room) if private else self._home
            shut = self._access.shut(room) if private else None
            # A game of one's own goes on in private, so that a kick does not cost a streak.
            if shut is None or (row.held_by_player and shut is not Shut.IGNORED):
                yield row.kind, partial(_play_stray if stray else _play, row, line)
            elif shut is not Shut.IGNORED and not stray and not any(each.held_by_player for each in rows):
                yield row.kind, partial(_refuse_move, row, line, shut_out_of(room, shut))

    def _line(self, text: str, private: bool, code: str) -> Line:
        """It is read once in each language, however many games consider it."""
        if (line := self._lines.get(code)) is None:
            language = self._batch.rulebook.languages[code]
            line = Line.read(text, private=private, addressed=self._for_the_bot, language=language)
            if not self._for_the_bot and (self._message.aside or self._is_a_name(line)):
                line = replace(line, aside=True)
            self._lines[code] = line
        return line if line.private == private else replace(line, private=private)

    def _is_a_name(self, line: Line) -> bool:
        """A name may have the very accents and marks that the word has lost, as `André` and `[alice]` do."""
        message = self._message
        if len(line.words) != 1 or not message.people:
            return False
        typed = line.text.split(" ", _MOST_AROUND_A_NAME)[:_MOST_AROUND_A_NAME]
        names = {line.words[0], line.text, bare(line.text), *typed, *(each.rstrip(":,.!?") for each in typed)}
        named = filter(None, (message.people.get(name.lstrip("@")) for name in names))
        return any(user.id != message.author.id for user in named)

    # Offering it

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
        if self._batch.tables.players.get(player) is None or self._shut:
            return  # they have just been forgotten, or were not let in
        if self._message.room:
            players.visit(player, self._message.room)
        if self._access.former_selves:
            self._access.pass_on_disqualification(player, self._room)

    def _unless_flooding(self, claimant: Claimant, turn: GameTurn) -> bool:
        if self._may_answer(turn):
            return claimant(turn)
        if turn.on_screen:
            turn.turn_down(phrase("Not so fast! That didn't count."))
        return True

    def _may_answer(self, turn: GameTurn) -> bool:
        """A message is judged once, however many answers it would get."""
        if self._flood is None or self._is_staff():
            return True
        if self._verdict is None:
            self._verdict = self._flood.judge(self._connection, self._message, self._batch.now)
        if self._verdict is Verdict.WARN and not turn.on_screen:
            turn.reply(turn.you, phrase("Not so fast! I'll pass over your commands for {time}.", time=duration(PAUSE)))
        return self._verdict is Verdict.ANSWER

    def _is_staff(self) -> bool:
        return self._connection == self._home.connection and self._home.server in self._message.staff_in

    def _apologise(self) -> bool:
        return self._offer(_answer(phrase("Sorry, something went wrong on my side. That didn't count.")))

    def _turn(self) -> GameTurn:
        shut_out = shut_out_of(self._home, self._shut) if self._shut else None
        author = self._author
        guest = author.id if author and author.alias and author.user_id == self._message.author.id else None
        speaker = Speaker(self._access, shut_out, self._may_answer, guest)
        return GameTurn(self._batch, self._room, self._message, self._connection, self._game, speaker=speaker)

    def _last_room(self) -> Room | None:
        return room_at(self._batch.tables, self._author.room) if self._author and self._author.room else None


def _answer(*parts: Part) -> Claimant:
    def answer(turn: GameTurn) -> bool:
        if turn.on_screen or turn.speaker.may_answer(turn):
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
    live, earlier = turn.batch.matches.open(row.id), len(turn.batch.posts)
    if live is None or not live.match.hear(turn := turn.on(live), line):
        return False
    check_entrant(turn, row.id)
    if has_pass(turn.message) and not isinstance(live.match, TypedMatch) and turn.batch.matches.open(row.id):
        # Such a game knows nothing of screens, and shows the room its board after every move.
        turn.unsay(turn.printable(live.match.view(turn)), since=earlier)
    return True


def _play_stray(row: MatchRow, line: Line, turn: GameTurn) -> bool:
    live = turn.batch.matches.open(row.id)
    return live is not None and live.match.hear_stray(turn.on(live), line)


def _refuse_move(row: MatchRow, line: Line, why: str, turn: GameTurn) -> bool:
    live = turn.batch.matches.read(row)
    is_command = turn.batch.rulebook.command_names.find(line.text) is not None
    return live is not None and not is_command and live.match.minds(line) and _answer(why)(turn)
