"""A trie that grows only where it is walked, so that it costs nothing at start-up and needs no cache file."""

from array import array
from threading import Lock

from wordhall.words._spelling import sorted_letters
from wordhall.words._wordlist import WordList

ROOT = 0
END = 1
MOST_LETTERS = 62  # with END and the sign, they fill a cell of 64 bits
_MOST_IN_32_BITS = 30


class Trie:
    """The nodes lie in one array of integers, two cells to a node, and a node is known by its place there.

    A node's first cell has the bit of each letter that can follow, and END if a word ends here. Then comes a cell for
    each of those letters, in order. It holds the child's place or, until the child is first visited, the complement (~)
    of the offset in the word list at which the child's words begin.
    """

    def __init__(self, words: WordList, alphabet: str) -> None:
        # The bits rise in the order of the word list, which may not be that of the alphabet.
        self.bits = {letter: 2 << place for place, letter in enumerate(sorted(alphabet))}
        self.cells = array("i" if len(alphabet) <= _MOST_IN_32_BITS else "q")
        self.words = words
        self._growing = Lock()
        self._add("", 0)

    def child(self, node: int, word: str) -> int:
        """Follow the word's last letter, which must be among the node's bits, from the node of the rest."""
        cell = node + 1 + (self.cells[node] & (self.bits[word[-1]] - 2)).bit_count()
        if (child := self.cells[cell]) < 0:
            child = self.cells[cell] = self._add(word, ~child)
        return child

    def grow(self, depth: int, node: int = ROOT, word: str = "") -> None:
        """Visit every node down to this depth."""
        letters = self.cells[node] if len(word) < depth else 0
        for letter, bit in self.bits.items() if letters else ():
            if letters & bit:
                self.grow(depth, self.child(node, word + letter), word + letter)

    def anagrams(self, letters: str) -> list[str]:
        """Return the words made of exactly these letters, in order."""
        paths = [(ROOT, "", sorted_letters(letters))]
        for _ in letters:
            paths = [
                (self.child(node, word + letter), word + letter, rest.replace(letter, "", 1))
                for node, word, rest in paths
                for letter in dict.fromkeys(rest)
                if self.cells[node] & self.bits[letter]
            ]
        return [word for node, word, _ in paths if self.cells[node] & END]

    def _add(self, prefix: str, offset: int) -> int:
        text, head = self.words.text, f"\n{prefix}"
        node = [0]
        if text.startswith(f"{head}\n", offset):
            node[0] = END
            offset += len(head)
        while text.startswith(head, offset) and offset + 1 < len(text):
            letter = text[offset + len(head)]
            node[0] |= self.bits[letter]
            node.append(~offset)
            offset = self.words.end_of(prefix + letter)
        with self._growing:
            self.cells.extend(node)
            return len(self.cells) - len(node)
