"""How a server stands, for its staff: who is under a sanction, and how it is set up."""

from collections.abc import Collection

from wordhall.api import Game, PlayerId, User
from wordhall.api._console import GameSetUp, Member, Option, SetUp
from wordhall.engine.bank import Bank, currency_of
from wordhall.engine.options import open_to_staff
from wordhall.engine.own_words import AddedWords, owner_of
from wordhall.engine.places import server_id
from wordhall.engine.sanctions import Kind, Sanctions
from wordhall.engine.turn import GameTurn

MOST_SANCTIONED = 200
MOST_ROOMS = 200
_BY_STAFF = (Kind.BANNED, Kind.MUTED, Kind.IGNORED, Kind.DISQUALIFIED)


def members(turn: GameTurn, users: Collection[User]) -> tuple[Member, ...]:
    tables, connection = turn.batch.tables, turn.room.connection
    sanctions, bank = Sanctions(tables, turn.now), Bank(turn.batch, turn.room)
    tables.accounts.load(user.id for user in users)
    listed: dict[PlayerId | str, User] = {}
    for user in users:
        listed.setdefault(row.id if (row := turn.batch.players.find(connection, user)) else user.id, user)
    sanctioned = [row.player for kind in _BY_STAFF for row in sanctions.listed(kind, turn.room)][:MOST_SANCTIONED]
    known = [*sanctioned, *(player for player in listed if not isinstance(player, str))]
    for table in (tables.players, tables.sanctions, tables.scores):
        table.load(known)
    tables.accounts.load_where("player", sanctioned)
    for player in sanctioned:
        if account := next((each for each in tables.accounts_of(player) if each.connection == connection), None):
            listed.setdefault(player, User(account.user_id, turn.batch.players[player].name, logged_in=False))

    def member(player: PlayerId | str, user: User) -> Member:
        if isinstance(player, str):
            return Member(user, {}, 0)
        rows = (row for row in sanctions.of(player) if row.server == server_id(turn.room) and row.kind in _BY_STAFF)
        return Member(user, {"kicked" if row.room else row.kind: row.until for row in rows}, bank.balance(player))

    return tuple(member(player, user) for player, user in listed.items())


def set_up(turn: GameTurn) -> SetUp:
    settings, languages = turn.settings, turn.batch.rulebook.languages
    rooms = turn.batch.tables.rooms.where("server_id", server_id(turn.room))
    return SetUp(
        turn.prefix,
        languages.on(turn.room.connection, settings.language).code,
        turn.language.code,
        {code: languages[code].name for code in languages.codes},
        settings.is_silent(turn.room),
        tuple(
            GameSetUp(game.name, turn.offers(game.name), options_of(turn, game)) for game in turn.batch.rulebook.games
        ),
        settings.blocked,
        settings.economy,
        turn.wording.text(currency_of(settings)),
        settings.pays_households,
        tuple(sorted(row.room for row in rooms)[:MOST_ROOMS]),
        settings.only_rooms or (),
        turn.records.load(AddedWords, owner_of(turn.room.server_key, turn.language.code)).clues,
        settings.familiar_only,
        tuple(turn.batch.rulebook.packs.of(turn.language)),
        pack.name if (pack := turn.chosen_pack) else "",
        tuple(row.kind for row in turn.batch.matches.of_room(turn.room, None)),
    )


def options_of(turn: GameTurn, game: Game) -> tuple[Option, ...]:
    """With the values as staff would type them."""
    if game.options is None:
        return ()
    chosen, values = turn.settings.options.get(game.name, {}), vars(turn.options(game.options))
    return tuple(
        Option(name, turn.wording.text(field.description or ""), _typed(values[name]), name in chosen)
        for name, field in open_to_staff(game.options).items()
    )


def _typed(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_typed, value))
    return f"{value:g}" if isinstance(value, float) else str(value)
