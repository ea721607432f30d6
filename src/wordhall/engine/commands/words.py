"""The chat commands with which staff shape their server's words."""

from wordhall.api import Param, Refusal, Takes, command, phrase, plural, strong
from wordhall.engine.staff_words import StaffWords
from wordhall.engine.turn import GameTurn

WORD = Param("word", phrase("One word"))
MOST_LISTED = 50


@command("block", phrase("Never deal or print a word in this server"), WORD, staff=True, private=True)
def block(turn: GameTurn, word: str) -> None:
    StaffWords(turn).block(word)
    turn.conceal()
    turn.reply(
        phrase("Blocked in {server}. It still scores, but I won't deal or print it.", server=turn.room.server_name),
        phrase("If it is ever the word of the day, this server gets a spare one, and streaks go on as usual."),
    )


@command("unblock", phrase("Allow a blocked word again"), WORD, staff=True, private=True)
def unblock(turn: GameTurn, word: str) -> None:
    StaffWords(turn).unblock(word)
    turn.reply(phrase("Unblocked in {server}.", server=turn.room.server_name))


@command(
    "addword",
    phrase("Make a word playable in this server"),
    WORD,
    Param("clue", phrase("With a clue, Scramble may set the word"), Takes.TEXT, optional=True),
    staff=True,
    private=True,
)
def addword(turn: GameTurn, word: str, clue: str = "") -> None:
    shown, server = strong(StaffWords(turn).add(word, clue).upper()), turn.room.server_name
    if clue:
        turn.reply(phrase("{word} can be played in {server}, and Scramble may set it.", word=shown, server=server))
    else:
        turn.reply(phrase("{word} can be played in {server}.", word=shown, server=server))


@command("removeword", phrase("Take back a word that staff added"), WORD, staff=True, private=True)
def removeword(turn: GameTurn, word: str) -> None:
    shown = strong(StaffWords(turn).remove(word).upper())
    turn.reply(phrase("{word} is no longer among the words of {server}.", word=shown, server=turn.room.server_name))


@command("addedwords", phrase("The words that staff have added"), staff=True, private=True)
def addedwords(turn: GameTurn) -> None:
    words = list(reversed(StaffWords(turn).added()))
    if not words:
        raise Refusal(phrase("No words have been added. {command} adds one.", command=turn.typed("addword")))
    latest = ", ".join(words[:MOST_LISTED]) + ", …" * (len(words) > MOST_LISTED)
    turn.reply(
        plural("{count} added word: {words}", "{count} added words, latest first: {words}", len(words), words=latest)
    )


@command(
    "set words",
    phrase("Choose which words score in the grid games"),
    Param("words", phrase("Only the familiar ones, or all"), choices=("familiar", "all")),
    staff=True,
)
def set_words(turn: GameTurn, words: str) -> None:
    StaffWords(turn).limit_grids(to_familiar=words == "familiar")
    if words == "familiar":
        turn.reply(phrase("Only familiar words score on the grids of {server}.", server=turn.room.server_name))
    else:
        turn.reply(phrase("All words score on the grids of {server}.", server=turn.room.server_name))


@command(
    "pack",
    phrase("Deal this room's Scramble and practice Wordle from a pack of words"),
    Param("name", phrase("A pack, or off"), Takes.TEXT, optional=True),
    staff=True,
)
def pack(turn: GameTurn, name: str = "") -> None:
    words, room = StaffWords(turn), turn.room.name
    if not name:
        turn.reply(words.packs_on_offer())
    elif (chosen := words.choose_pack(name)) is None:
        turn.reply(phrase("{room} is back to the usual words.", room=room))
    else:
        fives = sum(len(word) == 5 for word in turn.pack)
        turn.reply(
            plural(
                "{room} now plays the pack {pack}: {count} word.",
                "{room} now plays the pack {pack}: {count} words.",
                len(turn.pack),
                room=room,
                pack=chosen.name,
            ),
            None if fives else phrase("None has five letters, so practice Wordle keeps its usual words."),
        )


COMMANDS = (block, unblock, addword, removeword, addedwords, set_words, pack)
