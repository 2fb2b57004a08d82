"""`date` and `date-format`."""

import re
from datetime import date
from pathlib import Path

_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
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
    month, weekday = _MONTHS[day.month - 1], _DAYS[day.weekday()]
    ordinal = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 if day.day // 10 != 1 else 0, "th")
    fields = {
        **{
            "YYYY": day.year,
            "YY": f"{day:%y}",
            "MMMM": month,
            "MMM": month[:3],
            "MM": f"{day:%m}",
            "M": day.month,
        },
        **{"DD": f"{day:%d}", "Do": f"{day.day}{ordinal}", "D": day.day, "dddd": weekday, "ddd": weekday[:3]},
    }
    pattern = r"\[([^\[\]]*)\]|" + "|".join(fields)
    return re.sub(pattern, lambda match: str(fields.get(match[0], match[1])), _STYLES.get(style, style))
