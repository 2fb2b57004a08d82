"""Jupyter's protocol for objects that can show themselves."""

from base64 import b64encode
from html import escape
from typing import Any

from ldk.execute.python.job import Output

_PICTURE_METHODS = {"_repr_svg_": "image/svg+xml", "_repr_png_": "image/png", "_repr_jpeg_": "image/jpeg"}


def rich_output(value: object, description: str = "") -> Output | None:
    for method in ("_repr_html_", "_repr_markdown_", "_repr_latex_"):
        if text := _representation(value, method):
            return Output(kind="raw" if method == "_repr_html_" else "markdown", content=text)
    for method, media_type in _PICTURE_METHODS.items():
        if picture := _representation(value, method):
            # IPython's Image gives its bytes in base64 already.
            is_encoded = isinstance(picture, str) and method != "_repr_svg_"
            data = picture.encode() if isinstance(picture, str) else picture
            address = f"data:{media_type};base64,{(data if is_encoded else b64encode(data)).decode().strip()}"
            return Output(kind="html", content=f'<img src="{address}" alt="{escape(description)}"/>')
    return None


def _representation(value: object, method: str) -> Any:
    """The method may be missing, decline with None, or add metadata."""
    result = getattr(value, method)() if hasattr(type(value), method) else None
    return result[0] if isinstance(result, tuple) else result
