"""`date` and `date-format`."""

import re
from datetime import date
from pathlib import Path

_STYLES = {
    "": "YYYY-MM-DD",
    "iso": "YYYY-MM-DD",
    "full": "dddd, MMMM D, YYYY",
    "long": "MMMM D, YYYY",
    "medium": "MMM D, YYYY",
    "short": "M/D/YY",
}


def format_date(written: str, style: str, deck: Path) -> str:
    """A date that is neither a keyword nor YYYY-MM-DD stays as written."""
    if written in ("today", "now"):
        day = date.today()
    elif written == "last-modified":
        day = date.fromtimestamp(deck.stat().st_mtime)
    elif style and re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        try:
            day = date.fromisoformat(written)
        except ValueError:
            return written
    else:
        return written
    ordinal = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 if day.day // 10 != 1 else 0, "th")
    padded = {
        "YYYY": "%Y",
        "YY": "%y",
        "MMMM": "%B",
        "MMM": "%b",
        "MM": "%m",
        "DD": "%d",
        "dddd": "%A",
        "ddd": "%a",
    }
    fields = {name: format(day, code) for name, code in padded.items()}
    fields |= {"M": str(day.month), "Do": f"{day.day}{ordinal}", "D": str(day.day)}
    pattern = r"\[([^\[\]]*)\]|" + "|".join(fields)
    return re.sub(pattern, lambda match: fields.get(match[0], match[1]), _STYLES.get(style, style))
