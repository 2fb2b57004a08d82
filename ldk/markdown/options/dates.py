"""`date` and `date-format`."""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

# Quarto's fields, and Unicode's names for them where those differ.
_FIELD = r"\[([^\[\]]*)\]|YYYY|YY|M{1,4}|Do|DD?|dddd?"
_UNICODE = str.maketrans("YDd", "ydE")
_ENGLISH_ORDINALS = {"one": "st", "two": "nd", "few": "rd", "other": "th"}


def format_date(written: str, style: str, lang: str, deck: Path) -> str:
    """A date that is neither a keyword nor YYYY-MM-DD stays as written."""
    day = date.today() if written in ("today", "now") else None
    if written == "last-modified":
        day = date.fromtimestamp(deck.stat().st_mtime)
    with suppress(ValueError):
        day = date.fromisoformat(written) if re.fullmatch(r"\d{4}-\d\d-\d\d", written) else day
    if day is None or style in ("", "iso"):
        return str(day or written)
    from babel import Locale, UnknownLocaleError, dates

    locale = Locale("en")
    with suppress(ValueError, UnknownLocaleError):
        locale = Locale.parse(lang.replace("-", "_"))
    if style in ("full", "long", "medium", "short"):
        return dates.format_date(day, style, locale)

    ordinal = _ENGLISH_ORDINALS[locale.ordinal_form(day.day)] if locale.language == "en" else ""

    def field(match: re.Match[str]) -> str:
        if match[0] == "Do":
            return f"{day.day}{ordinal}"
        return dates.format_date(day, match[0].translate(_UNICODE), locale) if match[1] is None else match[1]

    return re.sub(_FIELD, field, style)
