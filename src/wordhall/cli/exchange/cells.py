"""The cells of a table, as people and spreadsheets write them."""

import re

# As in 1200, +1,200, 1 200, 1'200 and 1200.00. Three decimals would be a group of thousands.
_WHOLE_NUMBER = re.compile(
    r"\+?(?P<digits>\d+|[1-9]\d{0,2}(?P<mark>[.,'_ ])(?:\d{2,3}(?P=mark))*\d{3})(?:[.,](?:0|00|0{4,}))?"
)


def whole_number(written: str) -> int | None:
    number = re.sub(r" ?(points?|pts?)\.?$", "", unquoted(written), flags=re.IGNORECASE)
    if scientific := re.fullmatch(r"(\d)(?:[.,](\d+))?[eE]\+?(\d{1,2})", number):
        unit, decimals, exponent = scientific[1], scientific[2] or "", int(scientific[3])
        # With fewer decimals, the spreadsheet may have rounded it.
        if len(decimals) >= exponent and not decimals[exponent:].strip("0"):
            number = unit + decimals[:exponent]
    found = _WHOLE_NUMBER.fullmatch(number) if len(number) < 100 else None
    return int(re.sub(r"\D", "", found["digits"])) if found else None


def unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        return cell[1:-1].replace('""', '"').strip()
    return cell.removeprefix("'")  # a spreadsheet's mark for text
