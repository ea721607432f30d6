"""All six games on an operator's list in letters that English lacks."""

from string import ascii_lowercase

import pytest

from wordhall.words import Grid, Lexicon

# English words in other letters have all the ladders and boards that the games need.
SCRIPTS = {
    "cyrillic": "абцдефгхийклмнопярстувшжыз",
    "greek": "αβψδεφγηιξκλμνοπκρστθωωχυζ",
    "hebrew, without case": "אבצדעפגהיחכלמנוףקרסתשםןךץז",
    "devanagari, with vowel signs": "ाबचदेफगहिजकलमनोपखरसतुवभषयझ",
    "thai": "าบจดัฟกหิชคลมนอปขรสตุวพษยซ",
}


@pytest.fixture(scope="module", params=SCRIPTS)
def path(request, tmp_path_factory):
    english, letters = Lexicon.bundled(), str.maketrans(ascii_lowercase, SCRIPTS[request.param])
    words = [word.translate(letters) for word in english if len(word) < 7 and english.is_familiar(word)]
    path = tmp_path_factory.mktemp("list") / "words.txt"
    # No real word starts with a vowel sign, and chat takes one there for decoration.
    path.write_text("\n".join(word for word in words if word[0].isalpha()), encoding="utf-8")
    return path


@pytest.mark.slow
def test_all_six_games(open_chat, path):
    chat = open_chat(words={"list": path})
    lexicon = chat.engine.rulebook.languages.default.lexicon

    answer = chat.wordle()
    chat.type(next(word for word in lexicon.wordle_answers if word != answer))
    assert "Solved in 2" in chat.type(answer.upper())
    assert answer.upper() in chat.type("!wordle analyze")

    for game in ("wordshrink", "wordtwist"):
        chat.type(f"!{game}")
        assert "you got it!" in chat.type(" > ".join(chat.match(game).solution))

    chat.type("!botgle")
    word = Grid(chat.match("botgle").letters, lexicon.language).words(lexicon, 4)[0]
    assert f"you took {word}" in chat.type(f"wordhall: {word}")

    chat.type("!worddle", "/wait 15")
    word = Grid(chat.match("worddle").letters, lexicon.language).words(lexicon, 4)[0]
    assert "Not on the board" not in chat.type(f"/dm {word}")
    assert f"({word})" in chat.type("/wait 90")

    chat.type("!scramble")
    word = chat.match("scramble").round.word
    assert f"you got {word.upper()}" in chat.type(word)
