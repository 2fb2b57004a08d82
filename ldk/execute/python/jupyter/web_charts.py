"""Plotly and Altair, whose own HTML would fetch its script from the network."""

import sys
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ldk.execute.python.job import Output
from ldk.paths import ASSETS


def plotly_output(figure: Any, description: str) -> Output:
    script = Path(sys.modules["plotly"].__path__[0], "package_data", "plotly.min.js")
    label = escape(description or figure.layout.title.text or "")
    # With single quotes around it, the JSON's many double ones stay as they are.
    document = escape(figure.to_json(engine="json"), quote=False).replace("'", "&#39;")
    box = f"""<div role="figure" aria-label="{label}" data-plotly='{document}'></div>"""
    content = f'<div class="figure static"><div class="figure-chart">{box}</div></div>'
    return Output(kind="html", content=content, scripts=[str(script), str(ASSETS / "scripts" / "plotly.js")])


def altair_output(chart: Any, description: str, id_prefix: str) -> Output:
    if not find_spec("vl_convert"):
        raise ImportError("an Altair chart needs one more package; run `pip install vl-convert-python`")
    import vl_convert

    from ldk.execute.svg import parse_svg, with_own_ids  # it imports lxml

    vl_convert.register_font_directory(str(ASSETS / "fonts"))
    with sys.modules["altair"].data_transformers.enable("default", max_rows=None):
        spec = chart.to_dict()
    spec.setdefault("config", {}).setdefault("font", "Noto Sans")
    root = parse_svg(vl_convert.vegalite_to_svg(spec).replace(' font-family="Noto Sans"', "").encode())
    title = spec.get("title")
    root.set(
        "aria-label", description or spec.get("description") or (title if isinstance(title, str) else "")
    )
    return Output(kind="chart", content=with_own_ids(root, id_prefix))
