"""Typed screens and moves."""

import json
import re
from random import Random

import pytest
from pydantic_core import to_json

from tests.kit import BOARD
from wordhall.words import Grid, Language

PEOPLE = ("ann", "bob", "cy")
LEXICON = Language.bundled().lexicon


def test_a_whole_wordle_on_a_screen_costs_no_chat(chat):
    assert chat.act("ann", command="wordle").accepted
    chat.rig("wordle", board={"answer": "those"})
    assert chat.panel("ann", "wordle").moves == ("guess", "give_up")
    assert chat.refusal("ann", "wordle", "guess", word="cat") == "A guess has five letters. It cost you nothing."
    assert chat.refusal("ann", "wordle", "guess", word="xxxxx").startswith("That is not a word I know.")
    assert chat.move("ann", "wordle", "guess", word=" GÉESE ").accepted
    assert chat.posts == []
    board = chat.panel("ann", "wordle").screen.board
    assert ([(row.word, row.colours) for row in board.rows], board.placed) == ([("GEESE", "BBBGG")], ("E", "S"))
    assert chat.move("ann", "wordle", "guess", word="those").accepted
    chat.restart()
    today = chat.panel("ann", "wordle.today").screen
    assert (today.daily.answer, today.streak, today.wins[1], today.share[0]) == ("those", 1, 1, "Wordle 2081 2/6")
    assert chat.panel("bob", "wordle.today").screen.daily is None


def test_a_move_counts_once_and_a_refusal_is_repeated(chat):
    chat.wordle("those", "!wordle practice")
    for _ in range(2):
        assert chat.move("you", "wordle", "guess", id="a", word="crane").accepted
        assert not chat.move("you", "wordle", "guess", id="b", word="xxxxx").accepted
    assert chat.match("wordle").board.guesses == ["crane"]


def test_a_move_goes_to_its_own_match_or_to_none(chat):
    chat.type("!wordle coop")
    first = chat.panel("you", "wordle.coop").match
    chat.type("!wordle stop", "!wordle coop", "!wordle practice")
    others = chat.panel("you", "wordle").match
    assert not chat.act("you", match=first, move={"kind": "give_up"}).accepted
    assert not chat.act("ann", match=others, move={"kind": "give_up"}).accepted
    elsewhere = chat.panel("you", "wordle.coop").match
    chat.type("/join #b")
    assert not chat.act("you", match=elsewhere, move={"kind": "guess", "word": "crane"}).accepted
    assert len(chat.rows()) == 2


@pytest.mark.parametrize(
    "move",
    [{}, {"kind": "guess"}, {"kind": "guess", "word": 5}, {"kind": "join"}, {"kind": "guess", "word": "e" * 9000}],
)
def test_a_move_that_makes_no_sense_is_refused(chat, move):
    chat.type("!wordle coop")
    assert not chat.act("you", match=chat.panel("you", "wordle.coop").match, move=move).accepted


def test_worddle_is_joined_played_and_read_afterwards(chat):
    chat.type(f"!worddle board {BOARD}")
    assert chat.move("ann", "worddle", "join").accepted
    assert chat.panel("ann", "worddle").screen.grid == ()
    chat.type("/wait 15", "/dm cat")
    assert chat.move("ann", "worddle", "words", words=["cat", "train"]).accepted
    assert chat.refusal("ann", "worddle", "words", words=["cat", "at"]) == "Already yours: cat. Too short: at."
    assert [player.points for player in chat.panel("ann", "worddle").screen.players] == [None, 3]
    chat.type("/wait 90")
    chat.restart()
    panel = chat.panel("stranger", "worddle")
    ann = panel.screen.players[0]
    assert (ann.name, ann.points, ann.won, [word.struck for word in ann.words]) == ("ann", 2, True, [True, False])
    assert ("strain" in panel.screen.missed, "train" in panel.screen.missed, panel.moves) == (True, False, ())


def test_a_botgle_screen_says_who_has_a_word(chat):
    chat.type("!botgle")
    chat.rig("botgle", letters=BOARD)
    chat.type("wordhall: train")
    assert chat.refusal("ann", "botgle", "words", words=["train"]) == "you has train."
    assert chat.refusal("ann", "botgle", "words", words=["at", "zoo"]) == "Too short: at. Not on the board: zoo."


def test_a_ladder_and_a_scramble_say_who_won(chat):
    chat.type("!wordtwist cat dog")
    chat.scramble()
    assert "fails" in chat.refusal("ann", "ladder", "words", words=["cut", "dot"])
    assert chat.move("ann", "ladder", "words", words=["cot", "dot"]).accepted
    assert chat.refusal("bob", "scramble", "guess", word="nothing") == "That's not it."
    assert chat.move("bob", "scramble", "guess", word="scramble").accepted
    ladder, scramble = (chat.panel("cy", kind).screen for kind in ("ladder", "scramble"))
    assert (ladder.solved_by, ladder.rungs) == ("ann", ("cat", "cot", "dot", "dog"))
    assert (scramble.last_winner, scramble.last_word) == ("bob", "scramble")
    assert [player.name for player in scramble.top] == ["bob"]


def test_a_hidden_word_is_starred_on_a_screen_too(chat):
    chat.type("!block train", "!botgle")
    chat.rig("botgle", letters=BOARD)
    chat.type("wordhall: train")
    assert chat.panel("ann", "botgle").screen.players[0].words[0].word == "****"


def secrets_of(chat):
    """Each word that somebody may not know now, with those who may. Worked out from the stored state alone."""
    names = chat.call(lambda batch: {row.id: row.name for name in PEOPLE for row in batch.tables.players_named(name)})
    done_today = {game["placings"][0]["name"] for game in chat.history() if game["mode"] == "daily"}
    for row in chat.rows():
        state = json.loads(row.state)
        match row.kind:
            case "wordle":
                yield state["board"]["answer"], done_today if state["daily"] else set()
                if state["daily"] or state["moved_privately"]:
                    yield from ((word, {names[state["player"]]}) for word in state["board"]["guesses"])
            case "wordle.coop":
                yield state["board"]["answer"], set()
            case "wordle.race":
                lanes = {names[int(player)]: lane["board"]["guesses"] for player, lane in state["lanes"].items()}
                yield state["answer"], {name for name, guesses in lanes.items() if state["answer"] in guesses}
                yield from ((word, {name}) for name in lanes for word in lanes[name] if word != state["answer"])
            case "worddle":
                found = {names[int(player)]: words for player, words in state["found"].items()}
                yield from (
                    (word, {name for name in found if word in found[name]}) for word in set().union(*found.values())
                )
            case "scramble" if state["round"]:
                yield state["round"]["word"], set()
            case "wordshrink" | "wordtwist" if not state["given"]:
                yield from ((word, set()) for word in state["solution"][1:-1])


def random_step(chat, rng, fresh_words):
    name = rng.choice(PEOPLE)
    playable = [panel for panel in chat.screens(name) if panel.moves]
    if rng.random() < 0.15:
        chat.type(f"/wait {rng.choice([5, 20, 70])}")
    elif rng.random() < 0.25 or not playable:
        starts = ["wordle", "wordle practice", "wordle coop", "wordle race", "worddle", "wordshrink hard", "scramble"]
        chat.type(f"/as {name} staff", f"!{rng.choice(starts)}")
    else:
        panel = rng.choice(playable)
        kind = rng.choice([kind for kind in panel.moves if kind != "give_up"] or panel.moves)
        word = fresh = next(fresh_words)
        if panel.screen.kind == "worddle":
            word = rng.choice(Grid(chat.match("worddle").letters).words(LEXICON, 5) or [word])
        elif panel.screen.kind == "wordle.race" and rng.random() < 0.3:
            word = chat.match("wordle.race").answer
        # A typed line may go to another game, so only the fresh words are typed.
        if rng.random() < 0.3 and word == fresh:
            chat.type(f"/as {name}", rng.choice([word, f"/dm {word}"]))
        else:
            chat.act(name, match=panel.match, move={"kind": kind, "word": word, "words": [word]})


def words_in(value):
    """Of the values alone, and not of the bot's own sentences or the names of fields."""
    if isinstance(value, dict):
        return {
            word for key, inner in value.items() if key not in ("rule", "title", "clue") for word in words_in(inner)
        }
    if isinstance(value, list):
        letters = all(isinstance(each, str) and len(each) == 1 for each in value)
        return {word for inner in (["".join(value)] if letters else value) for word in words_in(inner)}
    return set(re.findall("[a-z]+", value.lower())) if isinstance(value, str) else set()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_no_screen_holds_what_its_viewer_may_not_know(open_chat, seed):
    chat, rng, checked = open_chat(seed=seed), Random(seed), 0
    # No word is guessed twice, and none can be an answer, so seeing one can only be a leak.
    rare = [word for word in LEXICON if len(word) == 5 and not (LEXICON.is_familiar(word) or LEXICON.is_hidden(word))]
    fresh_words = iter(rng.sample(rare, 200))
    for _ in range(90):
        random_step(chat, rng, fresh_words)
        secrets = list(secrets_of(chat))
        for viewer in (*PEOPLE, "stranger"):
            in_play = [panel for panel in chat.screens(viewer) if not getattr(panel.screen, "over", False)]
            seen = words_in([json.loads(to_json(panel.screen)) for panel in in_play])
            assert [word for word, knowers in secrets if word in seen and viewer not in knowers] == []
        checked += len(secrets)
    assert checked > 200
