"""The chat commands with which staff set up their server."""

from wordhall.api import SWITCH, Entry, Game, Param, Refusal, Table, Takes, bare, command, listed, phrase, plural
from wordhall.engine.bank import currency_of
from wordhall.engine.options import open_to_staff
from wordhall.engine.overview import options_of
from wordhall.engine.staff import Staff
from wordhall.engine.turn import GameTurn


@command(
    "set prefix",
    phrase("Change what commands start with"),
    Param("prefix", phrase("Such as ! or ^"), Takes.TEXT),
    staff=True,
)
def set_prefix(turn: GameTurn, prefix: str) -> None:
    Staff(turn).set_prefix(prefix)
    turn.reply(
        phrase(
            "Commands in {server} now start with {prefix} as in {example}.",
            server=turn.room.server_name,
            prefix=turn.prefix,
            example=turn.typed("help"),
        )
    )


@command(
    "set language",
    phrase("Choose the language of the server, or of this room"),
    Param("code", phrase("Such as en")),
    Param("where", phrase("For this room alone"), choices=("here",), optional=True),
    staff=True,
)
def set_language(turn: GameTurn, code: str, where: str = "") -> None:
    Staff(turn).set_language(code, here=bool(where))
    place = turn.room.name if where else turn.room.server_name
    turn.reply(phrase("New games in {place} are now in {language}.", place=place, language=turn.language.name))


@command(
    "set grid",
    phrase("How a grid is written on IRC"),
    Param("layout", phrase("A line for each row, one line, or as the pace allows"), choices=("rows", "line", "auto")),
    staff=True,
)
def set_grid(turn: GameTurn, layout: str) -> None:
    Staff(turn).set_looks(grid=layout.removeprefix("auto"))
    answers = {
        "rows": phrase("On IRC, each row of a grid now has a line of its own."),
        "line": phrase("On IRC, a grid now takes one line."),
        "auto": phrase("On IRC, a grid now takes as many lines as the pace allows."),
    }
    turn.reply(answers[layout])


@command("set highlight", phrase("Whether tables alert the people whom they name"), SWITCH, staff=True)
def set_highlight(turn: GameTurn, switch: str) -> None:
    Staff(turn).set_looks(highlight=switch == "on")
    if switch == "on":
        turn.reply(phrase("Names in tables are now written exactly as they are."))
    else:
        turn.reply(phrase("Names in tables now hold an invisible space, so they alert nobody."))


@command(
    "set",
    phrase("Turn a game on or off in this room, or change one of its settings in this server"),
    Param("game", phrase("The name of the game"), Takes.GAME),
    Param("setting", phrase("on, off, or a name from the settings")),
    Param("value", phrase("The new value, or default"), Takes.TEXT, optional=True),
    staff=True,
)
def set_(turn: GameTurn, game: Game, setting: str, value: str = "") -> None:
    fields = list(open_to_staff(game.options)) if game.options else []
    typed, room = turn.typed(f"set {game.name}"), turn.room
    if setting == "on" and not value:
        Staff(turn).switch_game(game, on=True)
        turn.reply(phrase("{game} is on in {room}.", game=game.title, room=room.name))
    elif setting == "off" and not value:
        Staff(turn).switch_game(game, on=False)
        turn.reply(phrase("{game} is off in {room}.", game=game.title, room=room.name))
    elif setting in fields and value:
        Staff(turn).set_option(game, setting, None if bare(value) == "default" else value)
        values = _described(turn, game)
        turn.reply(phrase("{game} in {server}: {values}.", game=game.title, server=room.server_name, values=values))
    elif fields:
        names = listed(fields, "or")
        raise Refusal(phrase("After {command} comes on or off, or {names} with a value.", command=typed, names=names))
    else:
        raise Refusal(phrase("After {command} comes on or off.", command=typed))


def _described(turn: GameTurn, game: Game) -> str:
    """The settings as staff would type them."""
    return ", ".join(f"{option.name} {option.value}" for option in options_of(turn, game))


@command("settings", phrase("How the games are set up here"))
def settings(turn: GameTurn) -> None:
    chosen, off_here = turn.settings, phrase("off in this room")
    rows = (
        Entry(phrase("Prefix"), turn.prefix),
        Entry(phrase("Economy"), currency_of(chosen) if chosen.economy else phrase("off")),
        *(
            Entry(game.title, (_described(turn, game) or phrase("on")) if turn.offers(game.name) else off_here)
            for game in turn.batch.rulebook.games
        ),
        Entry(phrase("Language"), turn.language.name),
        Entry(phrase("Words on grids"), phrase("familiar ones") if chosen.familiar_only else phrase("all words")),
        Entry(phrase("Pack"), pack.name if (pack := turn.chosen_pack) else phrase("off")),
        Entry(phrase("Blocked"), plural("{count} word", "{count} words", len(chosen.blocked))),
    )
    turn.reply(Table(phrase("Settings in {room}, with times in seconds", room=turn.room.full_name), rows, ranked=False))


COMMANDS = (set_prefix, set_language, set_grid, set_highlight, set_, settings)
