"""`help`, `stats` and `wordquit`."""

from wordhall.api import (
    MEMBER,
    Button,
    Command,
    Game,
    Param,
    Part,
    PlayerId,
    Takes,
    bare,
    command,
    joined,
    percent,
    phrase,
    strong,
    text,
)
from wordhall.engine.turn import GameTurn


@command("help", phrase("How to play"), Param("topic", phrase("A game or a command"), Takes.TEXT, optional=True))
def help_(turn: GameTurn, topic: str = "") -> None:
    rulebook = turn.batch.rulebook
    topic = bare(topic.lower().removeprefix(turn.prefix))
    if (found := rulebook.command_names.find(topic)) and not found[1]:
        topic = found[0].name
    family = [each for name, each in rulebook.commands.items() if f"{name} ".startswith(f"{topic} ")]
    if game := rulebook.game(topic):
        usages = joined(", ", (_marked(turn.typed(each.usage), each) for each in game.commands))
        turn.reply(text(strong(game.title), ": ", game.summary), phrase("Commands: {commands}", commands=usages))
    elif family:
        turn.reply(text(turn.typed(each.usage), ": ", _marked(each.help, each), ".") for each in family)
    else:
        common = dict.fromkeys(
            each.name.split()[0]
            for each in rulebook.common_commands
            if each.name != "help" and (turn.staff or not each.staff)
        )
        games = joined(", ", (turn.typed(each.name) for each in rulebook.games))
        turn.reply(
            text(phrase("Games: {games}. For the rules, {help}.", games=games, help=turn.typed("help <game>"))),
            text(phrase("Also: {commands}.", commands=joined(", ", map(turn.typed, common)))),
            (Button(each.title, each.name) for each in rulebook.games),
        )


def _marked(shown: Part, command: Command) -> Part:
    return phrase("{command} (staff)", command=shown) if command.staff else shown


@command(
    "stats", phrase("Wins and losses in one game"), Param("game", phrase("The name of the game"), Takes.GAME), MEMBER
)
def stats(turn: GameTurn, game: Game, member: PlayerId | None = None) -> None:
    turn.game = game.name
    player = member or turn.player
    played, won = turn.records.record(game.name, player)
    turn.reply(
        phrase(
            "{player} at {game}: played {played}, won {won}, lost {lost}, win rate {rate}.",
            player=turn.name(player),
            game=game.title,
            played=played,
            won=won,
            lost=played - won,
            rate=percent(won, played),
        )
    )


@command(
    "wordquit",
    phrase("End the room's game, or vote to"),
    Param("game", phrase("Which, if more than one is on"), Takes.GAME, optional=True),
    gives_up=True,
)
def wordquit(turn: GameTurn, game: Game | None = None) -> None:
    turn.quit(game.name if game else None)


COMMANDS = (help_, stats, wordquit)
