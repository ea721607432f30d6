"""Build the word lists that ship with Wordhall. See docs/word-data.md.

Needs npm and apt-get, unless the pinned archives are already in the cache folder.
"""

import argparse
import lzma
import sys
import tempfile
import textwrap
from pathlib import Path

from wordhall.words._dice import derived_dice
from wordhall.words._languagefile import FILE_NAME, read_language_file
from wordhall.words._wordlist import WordList
from wordlists.curation import Curation
from wordlists.english import english
from wordlists.packages import HERE, BuildError, Packages
from wordlists.spelling_lists import from_spelling_lists

DATA = HERE.parent / "src" / "wordhall" / "words" / "data"
CODES = ["en", *sorted(path.parent.name for path in HERE.glob("*/recipe.toml"))]
LONGEST_USUAL_ON_A_BOARD = 7
PRESET = 0 | lzma.PRESET_EXTREME
"""Its window is 256 kB. The default one would have every bot set 8 MB aside to unpack a list."""


def build(code: str, cache: Path) -> dict[Path, bytes]:
    """What each of a language's generated files should hold, before compression."""
    folder = DATA / code
    language = read_language_file(folder)
    packages, curated = Packages(cache), Curation(code, language.spelling)
    tiers = english(packages, curated) if code == "en" else from_spelling_lists(code, packages, curated)
    package = language.lists_package
    lists = HERE.parent / "languages" / package / package.replace("-", "_") if package else folder
    files = {lists / name: content for name, content in tiers.files().items()}
    if code != "en":  # English has the dice of the real game
        files[folder / FILE_NAME] = with_dice((folder / FILE_NAME).read_text("utf-8"), tiers.familiar).encode()
    return files


def with_dice(toml: str, familiar: set[str]) -> str:
    """Write the last table of a language's file anew."""
    words = WordList.of(word for word in familiar if len(word) <= LONGEST_USUAL_ON_A_BOARD)
    toml = toml.partition("[dice]")[0] + "[dice] # written by the build\n"
    for size in (4, 5):
        toml += f'{size}x{size} = """\n{textwrap.fill(" ".join(derived_dice(words, size)), 63)}\n"""\n'
    return toml


def is_current(path: Path, content: bytes) -> bool:
    """Compare unpacked bytes, since versions of liblzma may pack the same text differently."""
    try:
        stored = path.read_bytes()
        return content == (lzma.decompress(stored) if path.suffix == ".xz" else stored)
    except (FileNotFoundError, lzma.LZMAError):
        return False


def main() -> int:
    parser = argparse.ArgumentParser("python -m wordlists", description=__doc__)
    parser.add_argument("codes", nargs="*", help=f"the languages to build: {' '.join(CODES)}, or all if none is named")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a shipped file is out of date")
    parser.add_argument("--cache", type=Path, help="folder that keeps the downloaded packages between runs")
    options = parser.parse_args()
    if unknown := set(options.codes) - set(CODES):
        parser.error(f"no recipe for {', '.join(sorted(unknown))}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            cache = options.cache or Path(scratch)
            cache.mkdir(parents=True, exist_ok=True)
            files = {path: content for code in options.codes or CODES for path, content in build(code, cache).items()}
    except (BuildError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2

    stale = [path for path, content in files.items() if not is_current(path, content)]
    for path in stale:
        if not options.check:
            path.write_bytes(lzma.compress(files[path], preset=PRESET) if path.suffix == ".xz" else files[path])
        print(f"{path.relative_to(HERE.parent)}: {'out of date' if options.check else 'written'}")
    return 1 if stale and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
