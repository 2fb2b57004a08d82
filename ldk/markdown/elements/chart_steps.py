"""The steps of a chart's marks and of the fragments that a cell prints, among those of their slide."""

import re

from ldk.markdown.html.writer import Writer

_STEPPED_CHART = re.compile(r'<svg [^<>]*? data-fragments="(\d+)"')
_OWN_STEP = re.compile(r' data-own-step="(\d+)"(?=[^<>]*>)')


def as_own_steps(html: str) -> str:
    """For a cell's output, whose place among the slide's steps is not known yet."""
    return re.sub(r' data-step=(?="\d+"[^<>]*>)', " data-own-step=", html)


def with_chart_steps(writer: Writer, answer: str) -> str:
    """A hole for `answer`, whose charts take their steps together and are told the first and the last."""
    if writer.page.in_notes:
        return answer
    fill = writer.holes.fill

    def count() -> int:
        html = fill(answer)
        return max(map(int, _STEPPED_CHART.findall(html) + _OWN_STEP.findall(html)), default=0)

    step = writer.page.steps.reserve(count)

    def numbered() -> str:
        steps = f'data-step="{step.number}" data-last-step="{step.number + step.count() - 1}"'
        html = _OWN_STEP.sub(lambda own: f' data-step="{step.number + int(own[1]) - 1}"', fill(answer))
        return _STEPPED_CHART.sub(rf"\g<0> {steps}", html)

    return writer.holes.add(numbered)
