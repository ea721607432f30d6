"""Build the English word lists that ship in ``wordhall.words``. See docs/word-data.md.

Needs npm and apt-get, unless the pinned archives are already in the cache folder.
"""

import argparse
import hashlib
import io
import json
import lzma
import re
import subprocess
import sys
import tarfile
import tempfile
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DATA = HERE.parent / "src" / "wordhall" / "words" / "data" / "en"
PLAYABLE = re.compile(r"[a-z]{3,}")
SCOWL_LIST = re.compile(r"usr/share/dict/scowl/(?P<spelling>\w+)-words\.(?P<level>\d+)")
CERTAIN_PROFANITY = re.compile(r"^  (\w+): 2\b", re.MULTILINE)

Files = dict[str, bytes]


class BuildError(Exception):
    """A source or a curation file is not what the recipe expects."""


@dataclass(frozen=True)
class Package:
    archive: str
    download: str
    sha256: str

    def files(self, cache: Path) -> Files:
        """The package's files by path, downloaded if need be and always verified."""
        path = cache / self.archive
        if not path.exists():
            try:
                subprocess.run(self.download.split(), cwd=cache, check=True, capture_output=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise BuildError(f"`{self.download}` failed: put {self.archive} in the --cache folder") from error
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise BuildError(f"{path} does not have the pinned SHA-256 {self.sha256}")
        return untar(deb_payload(content) if path.suffix == ".deb" else content)


WORD_LIST = Package(
    "word-list-4.1.0.tgz",
    "npm pack word-list@4.1.0",
    "c0cd6e2a112392204960e9998d79347a8ae1571dab5e3fdbfa685ef5977faedb",
)
SCOWL = Package(
    "scowl_2020.12.07-2_all.deb",
    "apt-get download scowl=2020.12.07-2",
    "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718",
)
CUSS = Package(
    "cuss-2.2.0.tgz",
    "npm pack cuss@2.2.0",
    "66b19c6086d3fb3eac3769daf97dd695290ecc24b0fddbc30688418c629b776f",
)
NAUGHTY_WORDS = Package(
    "naughty-words-1.2.0.tgz",
    "npm pack naughty-words@1.2.0",
    "c34b05e10a97ec7b9e0c3dd91d09888187c0f08d0812eaea79679795585b217e",
)


def deb_payload(deb: bytes) -> bytes:
    """A Debian package is an ar archive whose last member is the tarball of its files."""
    header = deb.index(b"data.tar.xz")
    size = int(deb[header + 48 : header + 58])
    return deb[header + 60 :][:size]


def untar(tarball: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(tarball)) as tar:
        return {
            member.name.partition("/")[2]: file.read()
            for member in tar
            if member.isfile() and (file := tar.extractfile(member))
        }


def playable(entries: Iterable[str]) -> set[str]:
    """Fold accents, then drop names, possessives, phrases and words of under three letters."""
    folded = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", entry)) for entry in entries)
    return set(filter(PLAYABLE.fullmatch, folded))


def scowl_words(scowl: Files, level: int, spellings: tuple[str, ...] | None = None) -> set[str]:
    words: set[str] = set()
    for path, content in scowl.items():
        name = SCOWL_LIST.fullmatch(path)
        if name and int(name["level"]) <= level and (spellings is None or name["spelling"] in spellings):
            words |= playable(content.decode().split())
    return words


def curated(name: str) -> set[str]:
    """The words of a curation file, which are separated by white space; # starts a comment."""
    text = (HERE / "curation" / f"{name}.txt").read_text(encoding="utf-8-sig")
    words = set(re.sub("#.*", "", text).split())
    require_none({word for word in words if not PLAYABLE.fullmatch(word)}, f"{name}.txt: not three or more of a-z")
    return words


def require_none(words: set[str], complaint: str) -> None:
    if words:
        raise BuildError(f"{complaint}: {' '.join(sorted(words))}")


def suffixed(word: str, suffix: str) -> set[str]:
    """The regular spellings of a word with -ed, -ing, -er or -est."""
    if word.endswith("e"):
        return {word[:-1] + suffix, word + suffix} if suffix == "ing" else {word[:-1] + suffix}
    if word.endswith("ic"):
        return {word + "k" + suffix}
    if re.search("[^aeiou]y$", word) and suffix != "ing":
        return {word[:-1] + "i" + suffix}
    if re.search("(qu|[^aeiou]|^)[aeiou][^aeiouwxy]$", word):
        doubled = word + word[-1] + suffix
        # One syllable always doubles its consonant: HOPED is no form of HOP.
        return {doubled} if len(re.findall("[aeiouy]+", word)) == 1 else {doubled, word + suffix}
    return {word + suffix}


def plurals(word: str) -> set[str]:
    if re.search("[^aeiou]y$", word):
        return {word[:-1] + "ies"}
    if re.search("([sxz]|sh)$", word):
        return {word + "es"}
    return {word + "s", word + "es"} if word.endswith(("o", "ch")) else {word + "s"}


def inflections(words: set[str], known: set[str]) -> set[str]:
    """The known words that are regular inflections of the given ones."""
    forms: set[str] = set()
    for word in words:
        forms |= plurals(word) | suffixed(word, "ed") | suffixed(word, "ing")
        # Only an adjective has a superlative, which tells TALLER from TELLER.
        if superlatives := suffixed(word, "est") & known:
            forms |= superlatives | suffixed(word, "er")
    return forms & known


def adverbs(words: set[str]) -> set[str]:
    """Adverbs in -ly, which dictionaries define by their adjective."""
    endings = (("", "ly"), ("y", "ily"), ("le", "ly"), ("ic", "ically"), ("ll", "lly"))
    return {word.removesuffix(old) + new for word in words for old, new in endings if word.endswith(old)}


def read_clues() -> dict[str, str]:
    clues: dict[str, str] = {}
    for number, line in enumerate((HERE / "clues.tsv").read_text(encoding="utf-8-sig").splitlines(), 1):
        word, _, clue = line.partition("\t")
        if not clue.strip() or "\t" in clue or word in clues:
            raise BuildError(f"clues.tsv, line {number}: expected a new word, one tab and a clue")
        clues[word] = clue.strip()
    return clues


def lines(entries: Iterable[str]) -> bytes:
    return "".join(f"{entry}\n" for entry in sorted(entries)).encode()


def notice(licences: dict[str, bytes]) -> bytes:
    parts = [(HERE / "credits.txt").read_text(encoding="utf-8")]
    parts += [f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{text.decode().strip()}\n" for name, text in licences.items()]
    return "\n".join(parts).encode()


def build(cache: Path) -> Files:
    """The content of each shipped file, before compression."""
    word_list, scowl, cuss, naughty = (package.files(cache) for package in (WORD_LIST, SCOWL, CUSS, NAUGHTY_WORDS))
    clues = read_clues()

    accepted = playable(word_list["words.txt"].decode().split()) | scowl_words(scowl, 60)
    accepted |= curated("accepted-add") | curated("hidden-add")

    blocked = playable([*CERTAIN_PROFANITY.findall(cuss["index.js"].decode()), *json.loads(naughty["en.json"])])
    harmless = curated("hidden-remove")
    blocked = ((blocked | curated("hidden-add")) & accepted) - harmless
    hidden = (blocked | inflections(blocked, accepted)) - harmless

    promoted = curated("familiar-add")
    require_none(promoted - (accepted - hidden), "familiar-add.txt: hidden or not accepted")
    common = scowl_words(scowl, 35, ("english", "american")) | promoted
    familiar = common - hidden - curated("familiar-remove")

    inflected = (inflections(common, familiar) | curated("irregular")) - curated("base-forms")
    fit = familiar - inflected - curated("puzzle-remove")
    wordle = {word for word in fit | (familiar & curated("wordle-add")) if len(word) == 5}
    base = {word for word in fit - (adverbs(common) - curated("base-forms")) if 5 <= len(word) <= 9}
    require_none(clues.keys() - base, "clues.tsv: not in the base list")

    return {
        "accepted.txt.xz": lines(accepted),
        "familiar.txt.xz": lines(familiar),
        "hidden.txt.xz": lines(hidden),
        "wordle.txt": lines(wordle),
        "base.txt.xz": lines(base),
        "clues.tsv": lines(f"{word}\t{clue}" for word, clue in clues.items()),
        "NOTICE": notice(
            {
                "word-list": word_list["license"],
                "SCOWL": scowl["usr/share/doc/scowl/copyright"],
                "cuss": cuss["license"],
                "naughty-words": naughty["LICENSE"],
            }
        ),
    }


def is_current(path: Path, content: bytes) -> bool:
    """Compare unpacked bytes, since versions of liblzma may pack the same text differently."""
    try:
        stored = path.read_bytes()
        return content == (lzma.decompress(stored) if path.suffix == ".xz" else stored)
    except (FileNotFoundError, lzma.LZMAError):
        return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a shipped file is out of date")
    parser.add_argument("--cache", type=Path, help="folder that keeps the downloaded packages between runs")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            cache = options.cache or Path(scratch)
            cache.mkdir(parents=True, exist_ok=True)
            files = build(cache)
    except (BuildError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2

    stale = [name for name, content in files.items() if not is_current(DATA / name, content)]
    for name in stale:
        if not options.check:
            (DATA / name).write_bytes(lzma.compress(files[name]) if name.endswith(".xz") else files[name])
        print(f"{name}: {'out of date' if options.check else 'written'}")
    return 1 if stale and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
