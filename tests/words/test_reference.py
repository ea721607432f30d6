"""Agreement with other people's solvers and with published facts."""

import csv
from string import ascii_lowercase

import pytest

from wordhall.words import TWIST, Grid, Lexicon, points, tiles


def table(path):
    rows = list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))
    assert rows
    return rows


@pytest.mark.slow
def test_boards_have_the_words_and_points_that_hybrid_boggle_finds(reference):
    enable = Lexicon.from_file(reference / "enable2k.txt")
    for row in table(reference / "boards.tsv"):
        grid = Grid(row["board"])
        words = grid.words(enable)
        assert (len(words), sum(map(points, words))) == (int(row["words"]), int(row["points"])), grid
        assert all(map(grid.traces, words))


def test_tiles_match_selbys_strategy_trees(reference):
    for row in table(reference / "tiles.tsv"):
        assert "".join(tiles(row["answer"], row["guess"])) == row["colours"], row


@pytest.mark.slow
def test_knuths_graph_has_its_published_shape(reference):
    knuth = Lexicon.from_file(reference / "sgb-words.txt")
    words = set(knuth)
    links = {}
    for word in words:
        changed = {word[:at] + letter + word[at + 1 :] for at in range(5) for letter in ascii_lowercase}
        links[word] = [other for other in changed & words if TWIST.chains(knuth, word, other) == [(word, other)]]
    components = 0
    unseen = set(words)
    while unseen:
        components += 1
        edge = {unseen.pop()}
        while edge := {other for word in edge for other in links[word]} & unseen:
            unseen -= edge

    assert len(knuth) == 5757
    assert sum(map(len, links.values())) == 2 * 14135
    assert components == 853
    assert {len(chain) - 1 for chain in TWIST.chains(knuth, "words", "graph")} == {7}
