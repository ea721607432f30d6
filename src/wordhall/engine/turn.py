"""`Turn`, as the engine provides it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar, Unpack, cast

from wordhall.api import (
    EVERYWHERE,
    RELAYED,
    Act,
    Block,
    Calendar,
    Definition,
    Dictionary,
    Game,
    Manner,
    Match,
    MatchId,
    Message,
    Options,
    Part,
    PlayerId,
    Post,
    Refusal,
    Room,
    Span,
    Style,
    Text,
    Turn,
    Urgency,
    User,
    View,
    phrase,
    view,
)
from wordhall.api._spans import Name
from wordhall.engine.access import Access, Shut
from wordhall.engine.actions import ScreenAnswer, ScreenMessage
from wordhall.engine.batch import Batch, SlowJob
from wordhall.engine.codec import decode_note, encode
from wordhall.engine.languages import tongue_of
from wordhall.engine.matches import Live
from wordhall.engine.options import with_choices
from wordhall.engine.own_words import hiding, with_own_words
from wordhall.engine.packs import Pack
from wordhall.engine.passes import Passes
from wordhall.engine.places import room_at
from wordhall.engine.players import user_of
from wordhall.engine.quitting import quit_game
from wordhall.engine.records import StoredRecords
from wordhall.engine.rounds import Rounds, check_room_is_free, umpire_in
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.settings import Settings, settings_of
from wordhall.engine.wording import Wording
from wordhall.store.schema import MatchRow
from wordhall.words import Language, Lexicon

T = TypeVar("T")
M = TypeVar("M", bound=Match)
OptionsT = TypeVar("OptionsT", bound=Options)

_UNWELCOME = frozenset((Kind.BARRED, Kind.BANNED, Kind.IGNORED))


def _is_link(block: Block) -> bool:
    return isinstance(block, Text) and block.link


@dataclass(slots=True)
class Speaker:
    """What is known of whoever spoke. A turn shares it with the turns made from it."""

    access: Access | None = None
    shut_out: str | None = None
    """Why they cannot act in the room that their message is about, if they cannot."""
    may_answer: Callable[["GameTurn"], bool] = lambda turn: True
    """False while they are flooding."""
    guest: PlayerId | None = None
    """Whose games they go on with under a new nick. That holds for the whole step, even if it ends the last game."""
    player: PlayerId | None = None


class GameTurn:
    """`origin` is the connection that the message came from. A player's match may be in a room of another."""

    def __init__(
        self,
        batch: Batch,
        room: Room,
        message: Message | None = None,
        origin: str = "",
        game: str | None = None,
        language: str | None = None,
        speaker: Speaker | None = None,
    ) -> None:
        self.batch = batch
        self.room = room
        self.message = message
        self.origin = origin or room.connection
        self.game = game
        self.begun: list[Match] = []
        self._language = language
        self.speaker = speaker or Speaker()
        self.match_id: MatchId | None = None
        self._is_for_round = False

    @property
    def now(self) -> float:
        return self.batch.now

    @property
    def calendar(self) -> Calendar:
        return self.batch.rulebook.calendar

    @property
    def games(self) -> Sequence[Game]:
        return self.batch.rulebook.games

    @property
    def patient_message(self) -> Message | None:
        """The message, if its outcome can wait for slow work that has no answer. A screen's cannot."""
        return None if self.on_screen else self.message

    @property
    def rng(self) -> Random:
        return self.batch.rulebook.rng

    @property
    def language(self) -> Language:
        if self._language:
            return self.batch.rulebook.languages[self._language]
        settings = self.settings
        chosen = settings.room_languages.get(self.room.id) or settings.language
        return self.batch.rulebook.languages.on(self.room.connection, chosen)

    @property
    def lexicon(self) -> Lexicon:
        settings = self.settings
        lexicon = hiding(self.language.lexicon, settings.blocked)
        if not (settings.has_added_words or settings.room_packs):
            return lexicon
        server = self.room.server_key if settings.has_added_words else None
        return with_own_words(lexicon, self.batch.tables, server, self.chosen_pack)

    @property
    def chosen_pack(self) -> Pack | None:
        name = self.settings.room_packs.get(self.room.id)
        return self.batch.rulebook.packs.of(self.language).get(name) if name else None

    @property
    def pack(self) -> Sequence[str]:
        pack = self.chosen_pack
        return pack.dealable(hiding(self.language.lexicon, self.settings.blocked)) if pack else ()

    @property
    def familiar_only(self) -> bool:
        return self.settings.familiar_only

    @property
    def records(self) -> StoredRecords:
        return StoredRecords(self)

    @property
    def settings(self) -> Settings:
        return settings_of(self.batch.tables, self.room.server_key)

    @property
    def prefix(self) -> str:
        return self.settings.prefix or self.batch.rulebook.prefix

    def options(self, table: type[OptionsT]) -> OptionsT:
        rulebook = self.batch.rulebook
        configured = cast(OptionsT, rulebook.options.get(table) or table())
        chosen = self.settings.options.get(rulebook.game_of_options.get(table, ""))
        return with_choices(configured, chosen) if chosen else configured

    def offers(self, game: str) -> bool:
        return (self.room.id, game) not in self.settings.off

    # Who and where

    @property
    def has_room(self) -> bool:
        return bool(self.room.id)

    @property
    def in_tournament(self) -> bool:
        return bool((umpire := umpire_in(self)) and umpire.has_the_room())

    @property
    def player(self) -> PlayerId:
        if self.speaker.player is None:
            self.speaker.player = self.speaker.guest or self.batch.players.enrol(self.origin, self._line.author)
        return self.speaker.player

    @property
    def viewer(self) -> PlayerId | None:
        if self.message is None:
            return None
        guest = self.speaker.guest and self.batch.tables.players.get(self.speaker.guest)
        known = guest or self.batch.players.find(self.origin, self.message.author)
        return known.id if known else None

    @property
    def staff(self) -> bool:
        return self.origin == self.room.connection and self.room.server in self._line.staff_in

    @property
    def master(self) -> bool:
        return self.staff and self._line.staff_in is EVERYWHERE

    def is_master(self, player: PlayerId) -> bool:
        name = self.batch.players[player].name
        return any(
            platform.is_master(User(account.user_id, name))
            for account in self.batch.tables.accounts_of(player)
            if (platform := self.batch.platforms.get(account.connection))
        )

    def is_welcome(self, player: PlayerId) -> bool:
        sanctions = Sanctions(self.batch.tables, self.now)
        return bool(self.batch.tables.players.get(player)) and not sanctions.kinds_in(self.room, player) & _UNWELCOME

    @property
    def on_screen(self) -> bool:
        return isinstance(self.message, ScreenMessage)

    @property
    def shut_out(self) -> str | None:
        return self.speaker.shut_out

    @property
    def private(self) -> bool:
        return self.message is not None and (self.message.room is None or self.message.confidential)

    @property
    def _line(self) -> Message:
        if self.message is None:
            raise ValueError("nobody spoke in this turn")
        return self.message

    # Talking

    def say(self, *parts: Part, **manner: Unpack[Manner]) -> None:
        owner = self.batch.tables.players.get(manner["owner"]) if "owner" in manner else None
        here = owner and owner.connection == self.room.connection
        unwelcome = owner and not self.is_welcome(owner.id)
        if self.has_room and not unwelcome and not self.settings.is_silent(self.room):
            self._post(self.room.connection, user_of(owner) if owner and here else None, parts, manner)

    def tell(self, player: PlayerId, *parts: Part, **manner: Unpack[Manner]) -> None:
        if row := self.batch.tables.players.get(player):
            self._post(row.connection, user_of(row), parts, manner, private=True)

    def can_tell(self, player: PlayerId) -> bool:
        row = self.batch.tables.players.get(player)
        return row is not None and not row.user_id.startswith(RELAYED)

    def need_private(self) -> None:
        if not self.can_tell(self.player):
            raise Refusal(phrase("That needs private messages, and they don't pass through a relay."))

    def reply(self, *parts: Part, **manner: Unpack[Manner]) -> None:
        manner.setdefault("urgency", Urgency.REPLY)
        self._post(self.origin, self._line.author, parts, manner, private=self.private, is_reply=True)

    def turn_down(self, why: Part, *, expires_at: float | None = None) -> None:
        """Reply that the line or the move did not count."""
        if isinstance(self.message, ScreenMessage):
            self.batch.answers.append(ScreenAnswer(self.message, self.printable(why), turned_down=True))
        elif self.private or self.speaker.may_answer(self):
            self.reply(self.you, why, **Manner(expires_at=expires_at) if expires_at else Manner())

    def unsay(self, shown: View, *, since: int) -> None:
        """Take back the batch's later posts that show just this."""
        for post in self.batch.posts[since:]:
            if post.view == shown and not post.receipt:
                self.batch.posts.remove(post)
                self.batch.tables.outbox.delete(post.id)

    def mark(self) -> None:
        self._act_on_line(Act.MARK)

    def conceal(self) -> None:
        self._act_on_line(Act.CONCEAL)

    @property
    def you(self) -> Part:
        return None if self.private else (Span(self._line.author.name, Style.NAME), ": ")

    def name(self, player: PlayerId) -> Span:
        row = self.batch.tables.players.get(player)
        if row and row.alias and self._language and self.batch.matches.of_player(player):
            return Span(Name(row.alias), Style.NAME)  # a match calls them by the nick that they have now
        return Span(Name(row.name) if row else phrase("somebody"), Style.NAME)

    def names(self, players: Iterable[PlayerId]) -> dict[PlayerId, str]:
        players = list(players)
        self.batch.tables.players.load(players)
        return {player: self.name(player).text for player in players}

    def typed(self, command: str) -> Span:
        return Span(self.prefix + command, Style.COMMAND)

    @property
    def has_own_screens(self) -> bool:
        return self.on_screen or bool((platform := self.batch.platforms.get(self.origin)) and platform.has_screens)

    def _screen_link(self) -> Part:
        if self.has_own_screens or not self.has_room or self.room.connection != self.origin:
            return None
        link = Passes(self.batch.tables, self.now).issue(self.player, self._line.author, self.room, self._line.host)
        return Text((Span(link),), link=True) if link else None

    def printable(self, *parts: Part) -> View:
        return self.wording.view(view(*parts))

    @property
    def wording(self) -> Wording:
        """Everything shown passes through it, so no game can print a hidden word."""
        rulebook, language, settings = self.batch.rulebook, self.language, self.settings
        lexicon = hiding(language.lexicon, settings.blocked)
        return Wording(rulebook.languages.catalogue(language), lexicon, rulebook.command_words, settings.looks)

    def _post(
        self,
        connection: str,
        user: User | None,
        parts: Part,
        manner: Manner,
        private: bool = False,
        is_reply: bool = False,
    ) -> None:
        wording = self.wording
        if isinstance(self.message, ScreenMessage) and private and user and user.id == self.message.author.id:
            # A post with a slot is a board, which the screen shows anyway.
            if "slot" not in manner:
                self.batch.answers.append(ScreenAnswer(self.message, wording.view(view(parts))))
            return
        room = (self._line.room if is_reply else None) or self.room
        waiting = self.batch.matches.holding(manner["receipt"]) if "receipt" in manner else None
        post = Post(
            self.batch.ids.next(),
            connection,
            room if room.id and room.connection == connection else None,
            user,
            private,
            view=wording.view(view(parts)),
            own=wording.view(view(manner["own"])) if "own" in manner and user else None,
            game=self.game,
            cause=self.message.id if self.message and connection == self.origin else None,
            is_reply=is_reply,
            urgency=manner.get("urgency", Urgency.RESULT),
            expires_at=manner.get("expires_at"),
            slot=manner.get("slot"),
            quiet=manner.get("quiet", False),
            receipt=(waiting.match.kind, str(waiting.id)) if waiting else None,
            language=self.language.code,
        )
        self.batch.post(post)
        if any(map(_is_link, post.view)):
            self._store_without_link(post)

    def _store_without_link(self, post: Post) -> None:
        """A link is a secret. The stored copy of a post is only sent if the bot stops before the post has gone out."""
        outbox = self.batch.tables.outbox
        (lost,) = self.printable(phrase("(A restart lost the link. Say {command}.)", command=self.typed("screen")))
        stored = replace(post, view=tuple(lost if _is_link(block) else block for block in post.view))
        if row := outbox.get(post.id):
            outbox.put(row._replace(post=encode(stored)))

    def _act_on_line(self, act: Act) -> None:
        line = self._line
        if line.id is not None and not self.private:
            post_id = self.batch.ids.next()
            self.batch.post(
                Post(post_id, self.origin, line.room, line.author, act=act, cause=line.id, urgency=Urgency.REPLY)
            )

    # Matches

    def find(self, kind: type[M]) -> M | None:
        live = self._in_slot(kind)
        return live.match if live and isinstance(live.match, kind) else None

    def seated(self, kind: type[M]) -> M | None:
        for row in self.joined():
            if row.kind == kind.kind and (live := self.batch.matches.open(row.id)):
                if not self.reaches(row):
                    raise Refusal(phrase("You're in a game in another room. Finish that first."))
                return cast(M, live.match)
        return None

    def joined(self) -> list[MatchRow]:
        """The matches that the player is in, less the shared ones of rooms that are shut to them."""
        rows, access = self.batch.matches.of_player(self.player), self.speaker.access
        shut = {row: access.shut(room_at(self.batch.tables, row.room)) if access else None for row in rows}
        return [row for row in rows if shut[row] is None or (row.held_by_player and shut[row] is not Shut.IGNORED)]

    def reaches(self, row: MatchRow) -> bool:
        return self.speaker.access is None or self.speaker.access.reaches(row)

    def is_live(self, puzzles: Iterable[str]) -> bool:
        return self.batch.matches.has_puzzle(list(puzzles))

    def everywhere(self, kind: type[M]) -> Sequence[M]:
        return [decode_note(kind, row.version, row.state) for row in self.batch.tables.matches_of_kind(kind.kind)]

    def make_way(self, kind: type[Match]) -> bool:
        live = self._in_slot(kind)
        if live is None:
            return True
        if self._is_for_round:
            return self.rounds.clear_away(live)
        if agreed := live.match.give_way(self.at(live.match)):
            self.end(live.match)
        return agreed

    def begin(self, match: Match) -> None:
        if not (match.personal or self.has_room):
            raise Refusal(self.shut_out or phrase("That game needs a room. Ask for it in one."))
        game = self.batch.rulebook.game_of_kind[match.kind]
        if not self.offers(game.name) and not (match.personal and self.message and self.message.room is None):
            raise Refusal(phrase("{game} is off in {room}.", game=game.title, room=self.room.name))
        if self.message:
            check_room_is_free(self, game, match)
        self.batch.matches.begin(match, self.room, self._holder(type(match)), self.language.code, self.now)
        self.begun.append(match)

    def end(self, match: Match) -> None:
        self.batch.matches.end(self.batch.matches.holding(match))

    def quit(self, game: str | None = None) -> None:
        quit_game(self, game)

    def at(self, match: Match) -> "GameTurn":
        return self.on(self.batch.matches.holding(match))

    def on(self, live: Live) -> "GameTurn":
        game = self.batch.rulebook.game_of_kind[live.match.kind].name
        turn = GameTurn(self.batch, live.room, self.message, self.origin, game, live.language, self.speaker)
        turn.match_id = live.id
        return turn

    @property
    def rounds(self) -> Rounds:
        return Rounds(self)

    def for_round(self, game: Game) -> "GameTurn":
        turn = GameTurn(self.batch, self.room, game=game.name, language=self.language.code)
        turn._is_for_round = True
        return turn

    def renew(self, match: Match) -> "GameTurn":
        live = self.batch.matches.holding(match)
        live.language = GameTurn(self.batch, live.room).language.code
        return self.on(live)

    def _holder(self, kind: type[Match]) -> PlayerId | None:
        return self.player if kind.personal else None

    def _in_slot(self, kind: type[Match]) -> Live | None:
        row = self.batch.matches.in_slot(kind, self.room, self._holder(kind))
        return self.batch.matches.open(row.id) if row else None

    # Slow work

    @property
    def has_dictionary(self) -> bool:
        return self.batch.rulebook.has_dictionary(tongue_of(self.language))

    def look_up(self, word: str, then: Callable[[Turn, Sequence[Definition]], None], *, awaited: bool = False) -> None:
        written, tongue = self.lexicon.spelled(word), tongue_of(self.language)

        async def define(dictionary: Dictionary | None) -> Sequence[Definition]:
            return await dictionary.define(written, tongue) if dictionary else ()

        self.batch.slow_jobs.append(SlowJob(define, self._later(then), self.message if awaited else None))

    def work_out(self, work: Callable[[], T], then: Callable[[Turn, T], None]) -> None:
        self.batch.slow_jobs.append(SlowJob(lambda _: asyncio.to_thread(work), self._later(then), self.message))

    def _later(self, then: Callable[[Turn, T], None]) -> Callable[[Batch, T], None]:
        context = self.room, self.message, self.origin, self.game, self._language

        def follow_up(batch: Batch, result: T) -> None:
            try:
                with batch.step():
                    then(turn := GameTurn(batch, *context), result)
                    if turn.message and turn.message.room is None and any(not each.personal for each in turn.begun):
                        turn.reply(phrase("Over to {room}.", room=turn.room.full_name))
            except Refusal as refusal:
                GameTurn(batch, *context).turn_down(refusal.parts)

        return follow_up
