"""Where the results of cells in other languages come from: what Quarto saved, or else R."""

from collections.abc import Callable

from ldk.diagnostics import Diagnostics
from ldk.execute.inputs import Inputs
from ldk.execute.python.engine import Cache
from ldk.execute.r.engine import run_r
from ldk.execute.saved import saved_results
from ldk.markdown.foreign import Document, Results


def foreign_results(
    document: Document, cache: Cache, diagnostics: Diagnostics, inputs: Inputs, meanwhile: Callable[[], None]
) -> Results:
    if all(piece.language == "python" for piece in document.pieces):
        return Results({}, {})
    saved = saved_results(document)
    if saved.markdown or not document.uses_knitr:
        return saved
    ran = run_r(document, cache, diagnostics, inputs, meanwhile)
    return ran._replace(advice=", or ".join(filter(None, [saved.advice, ran.advice])))
