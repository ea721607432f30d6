"""The words of a Hunspell dictionary, by the entry that they are forms of.

The reader of an operator's dictionary, `wordhall.words._listfile.from_hunspell`, gives only a flat list of forms. The
recipes need to know that "undoing" is a form of "undo" and not of "do", to hide a word's forms and to judge a form by
how common its entry is. This also combines prefixes with suffixes more simply, so a few rare forms differ.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from spylls.hunspell import Dictionary

from wordlists.packages import Files


def families(package: Files) -> Iterator[tuple[str, set[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("index.aff", "index.dic"):
            Path(folder, name).write_bytes(package[name])
        dictionary = Dictionary.from_files(f"{folder}/index")
    aff = dictionary.aff
    unfit = {aff.FORBIDDENWORD, aff.ONLYINCOMPOUND}
    suffixes, prefixes = (
        {
            flag: [r for r in rules if (not r.add or r.add.isalpha()) and not unfit & r.flags]
            for flag, rules in table.items()
        }
        for table in (aff.SFX, aff.PFX)
    )

    def suffixed(stem: str, flags: set[str], depth: int) -> Iterator[str]:
        for flag in flags:
            for rule in suffixes.get(flag, ()):
                if stem.endswith(rule.strip) and rule.cond_regexp.search(stem):
                    form = stem.removesuffix(rule.strip) + rule.add
                    if not {aff.NEEDAFFIX, aff.CIRCUMFIX} & rule.flags:
                        yield form
                    if depth:
                        yield from suffixed(form, rule.flags, depth - 1)

    for entry in dictionary.dic.words:
        if not entry.stem.isalpha() or unfit & entry.flags:
            continue
        forms = set(suffixed(entry.stem, entry.flags, 1)) | (set() if aff.NEEDAFFIX in entry.flags else {entry.stem})
        yield entry.stem, forms
        for flag in entry.flags:
            for rule in prefixes.get(flag, ()):
                if rule.add and entry.stem.startswith(rule.strip) and rule.cond_regexp.search(entry.stem):
                    crossed = forms if rule.crossproduct else {entry.stem}
                    yield (
                        rule.add + entry.stem.removeprefix(rule.strip),
                        {rule.add + f.removeprefix(rule.strip) for f in crossed},
                    )
