"""The steps of a chart whose marks have `fragment=`, among those of its slide."""

import re

from ldk.markdown.html.writer import Writer

_STEPPED_CHART = re.compile(r'<svg [^<>]*? data-fragments="(\d+)"')


def with_chart_steps(writer: Writer, answer: str) -> str:
    """A hole for `answer`, whose charts take their steps together and are told the first and the last."""
    if writer.page.in_notes:
        return answer
    fill = writer.holes.fill
    step = writer.page.steps.reserve(lambda: max(map(int, _STEPPED_CHART.findall(fill(answer))), default=0))

    def numbered() -> str:
        steps = f'data-step="{step.number}" data-last-step="{step.number + step.count() - 1}"'
        return _STEPPED_CHART.sub(rf"\g<0> {steps}", fill(answer))

    return writer.holes.add(numbered)
