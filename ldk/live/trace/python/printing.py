"""`print`, with traced values or under a condition."""

import sys
from typing import Any

from ldk.live.graph import joins
from ldk.live.printout import current_printout
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.numpy.text import concatenate, format_builtin, join_items
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import TEXT, Form, operand_of, wrap


def traced_print(
    *values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False
) -> None:
    session, printout = current(), current_printout()
    if file is sys.stderr:
        return
    if printout is None or file not in (None, printout):
        if holds_traced(values, sep, end):
            refuse_all("printing to a file needs real values", values, sep, end)
        session.note_effect()
        return print(*values, sep=sep, end=end, file=file)
    texts = [format_builtin(value, "", "s") for value in values]
    line = concatenate(join_items(" " if sep is None else sep, texts), "\n" if end is None else end)
    printout.add_text(wrap(joins.where(session.guard(), operand_of(line), ("",)), (), TEXT, Form.PYTHON))
