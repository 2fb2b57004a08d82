"""`print`, with traced values or under a condition, and IPython's Markdown, maths and HTML."""

import re
import sys
from typing import Any

from ldk.live.graph import joins
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import Node, Operand
from ldk.live.printout import current_printout
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.numpy.text import concatenate, format_builtin, join_items
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import TEXT, Form, Traced, operand_of, wrap

SLOT = re.compile(r"7194(\d{4})8263")
"""What stands for a traced number in rich text. Digits pass through Markdown and TeX as any number does."""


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


def slot_mark(number: int) -> str:
    return f"7194{number:04}8263"


def is_rich_text(function: Any) -> bool:
    is_ipythons = isinstance(function, type) and function.__module__ == "IPython.core.display"
    return is_ipythons and function.__name__ in ("Markdown", "Math", "Latex", "HTML")


def rich_text(cls: Any, text: Traced, **options: Any) -> Any:
    """The real object, with a mark for each traced number, and those in its `traced_slots`."""
    session, slots = current(), []

    def marked(piece: Operand) -> str:
        if not isinstance(piece, Node):
            return str(piece[0])
        if piece.op == "add":
            return "".join(map(marked, piece.args))
        if piece.op == "where":
            return marked(piece.args[1 if session.decide(piece.args[0]) else 2])
        if piece.op != "format":
            text.refuse("only numbers are traced in displayed text")
        sign, spec = "", piece.args[1]
        if isinstance(spec, tuple) and re.fullmatch(r"\+.*f", spec[0]):
            # In a formula such a sign is an operator, which has space around it.
            unsigned = join("replace", piece, ("+",), ("",))
            sign = "-" if session.decide(join("eq", piece, unsigned)) else "+"
            piece = join("replace", unsigned, ("-",), ("",))
        slots.append(wrap(piece, (), TEXT, Form.PYTHON))
        return sign + slot_mark(len(slots) - 1)

    if text.shape or text.dtype != TEXT:
        text.refuse("this needs real text")
    result = cls(marked(text.operand), **options)
    result.traced_slots = slots
    return result
