"""Jupyter's protocol for objects that can show themselves."""

from base64 import b64encode
from html import escape
from typing import Any

from ldk.execute.python.job import Output

# The forms that we can show, the best first, each with the method that gives it alone.
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


def rich_output(value: object, description: str = "") -> Output | None:
    bundle = _representation(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for media_type, method in _METHODS.items():
        if not (form := bundle.get(media_type) or _representation(value, method)):
            continue
        if media_type.startswith("text/"):
            return Output(kind="raw" if media_type == "text/html" else "markdown", content=form)
        # IPython's Image gives its bytes in base64 already.
        is_encoded = isinstance(form, str) and media_type != "image/svg+xml"
        data = form.encode() if isinstance(form, str) else form
        address = f"data:{media_type};base64,{(data if is_encoded else b64encode(data)).decode().strip()}"
        return Output(kind="html", content=f'<img src="{address}" alt="{escape(description)}"/>')
    if text := bundle.get("text/plain"):
        return Output(kind="html", content=f'<pre class="stdout">{escape(text, quote=False)}</pre>')
    return None


def _representation(value: object, method: str, **arguments: None) -> Any:
    """The method may be missing, decline with None, or add metadata."""
    result = getattr(value, method)(**arguments) if hasattr(type(value), method) else None
    return result[0] if isinstance(result, tuple) else result
