"""Notebook files, as each editor saves them."""

import json
import textwrap


def _cell(kind, text, slide, metadata):
    metadata = metadata | ({} if slide is None else {"slideshow": {"slide_type": slide}})
    source = textwrap.dedent(text).strip("\n").splitlines(keepends=True)
    return {"cell_type": kind, "metadata": metadata, "source": source}


def markdown(text, slide=None, **metadata):
    return _cell("markdown", text, slide, metadata)


def raw(text, slide=None, **metadata):
    return _cell("raw", text, slide, metadata)


def code(text, slide=None, **metadata):
    stored = [{"name": "stdout", "output_type": "stream", "text": ["SECRET stored output\n"]}]
    return _cell("code", text, slide, metadata) | {"execution_count": 7, "outputs": stored}


def jupyter(*cells):
    metadata = {
        "authors": [{"name": "SECRET author"}],
        "kernelspec": {"display_name": "SECRET (ipykernel)", "language": "python", "name": "python3"},
    }
    cells = [cell | {"id": f"{number:08x}"} for number, cell in enumerate(cells)]
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def colab(*cells):
    """It names no language, keeps ids and the user in each cell's metadata, and adds a badge."""
    badge = markdown('<a href="https://colab.example/x"><img src="https://colab.example/badge.svg"/></a>')
    badge["metadata"] = {"id": "view-in-github", "colab_type": "text"}
    run = {"id": "Ab3_x", "executionInfo": {"status": "ok", "user": {"displayName": "SECRET user"}}}
    cells = [badge, *(cell | {"metadata": cell["metadata"] | run} for cell in cells)]
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}, indent=2)


def vs_code(*cells):
    """On Windows, and before a kernel has been chosen."""
    cells = [cell | {"source": [line.replace("\n", "\r\n") for line in cell["source"]]} for cell in cells]
    metadata = {"language_info": {"name": "python"}, "orig_nbformat": 4}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 2}
    return json.dumps(notebook, indent=1).replace("\n", "\r\n")
