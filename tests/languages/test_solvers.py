"""The solvers and dealers in alphabets other than a to z."""

from dataclasses import dataclass
from itertools import pairwise, permutations
from random import Random

import pytest
from pydantic import TypeAdapter

from tests.words.test_grid import brute_force
from wordhall.games.wordle.coach import review
from wordhall.words import SHRINK, TWIST, Grid, Language, Lexicon, deal_grid, jumble, mask, tiles

RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
RUSSIAN_WORDS = """
кот кит код год гол пол пот рот ток сок сор сон тон нос рост трос сорт торс крот корт рота нота коса роса оса
ёлка полк волк толк йод мой бой боя моя яма юла щит эхо юбка съезд якорь ягода ёршик майка чайка гайка сайка
корка норка горка марка парка трость строка сорока корста старик остряк треска актёр тёрка катер река рак дурак
"""


@pytest.fixture(params=["tiny", "russian"])
def language(request, tiny, make):
    files = {"accepted.txt": "\n".join(RUSSIAN_WORDS.split()), "hidden.txt": "дурак"}
    return tiny if request.param == "tiny" else make(files, code="ru", alphabet=RUSSIAN)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_dealt_boards_are_solved_as_by_brute_force(language, size):
    lexicon, rng = language.lexicon, Random(size)
    for _ in range(5):
        grid = deal_grid(lexicon, rng, at_least=3, size=size)
        assert grid.words(lexicon) == brute_force(grid, lexicon) == list(filter(grid.traces, lexicon))
        assert len(grid.words(lexicon)) >= 3


def test_every_word_is_found_on_a_board_that_holds_it(language):
    for word in language.lexicon:
        line = word.ljust(16, word[0])
        grid = Grid(line[:4] + line[7:3:-1] + line[8:], language)
        assert word in grid.words(language.lexicon)


def test_the_largest_alphabet_is_solved(make):
    alphabet = "".join(map(chr, range(0x4E00, 0x4E00 + 62)))
    words = [alphabet[:3], alphabet[-3:], alphabet[-3:-1] + alphabet[0]]
    language = make({"accepted.txt": "\n".join(words)}, alphabet=alphabet)
    assert Grid(alphabet[-3:] + alphabet[:6], language).words(language.lexicon) == sorted(words)
    assert TWIST.chains(language.lexicon, words[1], words[2]) == [(words[1], words[2])]


def test_q_is_a_plain_tile_unless_the_language_says_otherwise(tiny):
    grid = Grid("quexosñxx", tiny)
    assert grid.rows == (("Q", "U", "E"), ("X", "O", "S"), ("Ñ", "X", "X"))
    assert grid.words(Lexicon(["queso", "quue", "euq", "ñoq"], tiny)) == ["euq", "queso", "ñoq"]
    assert grid.traces("queso") and grid.traces("euq") and not grid.traces("quue")


def test_a_board_has_the_letters_of_its_language(tiny):
    with pytest.raises(ValueError, match="only the letters a to z, not 'ñ'"):
        Grid("añoxxxxxx")
    with pytest.raises(ValueError, match=r"only the letters abc.*nño.*, not 'ä'"):
        Grid("äñoxxxxxx", tiny)
    assert Grid("catñxxxxx", tiny).words(Lexicon(["cat"])) == ["cat"]
    assert Grid("cxxxoxxxñxxxoxxx", tiny).shows_hidden(tiny.lexicon)


def test_a_board_can_be_stored_in_a_games_state(tiny):
    @dataclass
    class State:
        grid: Grid

    adapter = TypeAdapter(State)
    state = State(Grid("quexosñxx", tiny))
    assert adapter.validate_json(adapter.dump_json(state)) == state
    assert adapter.validate_json('{"grid": {"letters": "qitxxxxxx"}}').grid.traces("quit")  # as 1.0.0 stored it


@pytest.mark.parametrize("ladder", [SHRINK, TWIST])
def test_ladders_are_dealt(language, ladder):
    lexicon, rng = language.lexicon, Random(1)
    for _ in range(10):
        puzzle = ladder.deal(lexicon, rng, "easy")
        assert len(puzzle.solution) == 4
        assert all(ladder.is_step(a, b) and lexicon.is_familiar(b) for a, b in pairwise(puzzle.solution))
        assert len(ladder.chains(lexicon, puzzle.first, puzzle.last, 4, familiar=True)) == puzzle.count


def test_twist_links_exactly_the_words_one_letter_apart(language):
    words = [word for word in language.lexicon if len(word) in (3, 5)][::2]
    for a, b in permutations(words, 2):
        assert bool(TWIST.chains(language.lexicon, a, b, 2)) == TWIST.is_step(a, b)


def test_anagrams_and_jumbles(language):
    lexicon, rng = language.lexicon, Random(1)
    for word in lexicon.base_forms:
        mixed = jumble(lexicon, word, rng)
        assert mixed not in lexicon
        assert lexicon.anagrams(mixed) == [other for other in lexicon if sorted(other) == sorted(word)]


def test_the_coach_counts_the_answers_left(language):
    left = language.lexicon.wordle_answers
    guesses = [word for word in left if not word.isascii()][-3:]
    for verdict in review(language.lexicon, guesses[-1], guesses):
        assert verdict.before == len(left)
        left = [word for word in left if tiles(word, verdict.guess) == tiles(guesses[-1], verdict.guess)]
        assert verdict.after == len(left)
    assert left == guesses[-1:]


def test_each_language_hides_its_own_words(tiny, make):
    text = "¡COÑO! con\u0303o cono shit Дура́к"
    russian = make({"accepted.txt": "кот", "hidden.txt": "дурак"}, alphabet=RUSSIAN).lexicon
    assert tiny.lexicon.censor(text) == "¡****! **** cono shit Дура́к"
    assert russian.censor(text) == "¡COÑO! con\u0303o cono shit ****"
    assert Language.bundled().lexicon.censor(text) == "¡COÑO! con\u0303o cono **** Дура́к"
    assert tiny.lexicon.resembles_hidden("c0ñño") and not tiny.lexicon.resembles_hidden("shit")
    assert russian.resembles_hidden("дуурка") and not russian.resembles_hidden("корова")
    fewer = tiny.lexicon.hiding(["SEÑOR"])
    assert fewer.censor("señor senor") == "**** senor"
    assert set(tiny.lexicon.wordle_answers) - set(fewer.wordle_answers) == {"señor"}


@pytest.mark.parametrize(
    ("word", "text", "masked"),
    [
        ("señor", "La SEÑORA y los señores del seno", "La *** y los *** del seno"),
        ("cantar", "Canto de un cantante, no un can", "*** de un ***, no un can"),
        ("sol", "Los soles del so-l", "Los *** del ***-***"),
        ("sueño", "Un ensueño en el suelo", "Un *** en el suelo"),
        ("mouse", "mice", "mice"),
    ],
)
def test_mask_goes_by_the_start_of_a_word_outside_english(tiny, word, text, masked):
    assert mask(word, text, tiny) == masked


def test_no_clue_of_the_tiny_language_is_masked(tiny):
    clues = {word: tiny.lexicon.clue(word) for word in tiny.lexicon.scramble_words}
    assert {word: mask(word, clue, tiny) for word, clue in clues.items()} == clues
