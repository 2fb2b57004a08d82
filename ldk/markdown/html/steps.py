"""The order in which a slide's parts appear."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Step:
    order: tuple[float, ...]
    number: int = 0
    count: Callable[[], int] = lambda: 1


class Steps:
    """Between two pauses, fragments with an index come first, by index, then the rest as written."""

    def __init__(self) -> None:
        self.pause: Step | None = None  # what the blocks from here on wait for
        self.paused_by: Step | None = None  # the pause that an enclosing element already waits for
        self.fragment: Step | None = None  # of the innermost enclosing fragment
        self.appearing: Step | None = None  # of the innermost one that is hidden until its step
        self.bullet: Step | None = None  # of the item just written, for the formula that follows it
        self.idle = False  # nothing has been written since the pause
        self._pauses = 0
        self._used: dict[tuple[float, ...], Step] = {}
        self._reserved: list[Step] = []
        self._highlights: list[Step] = []

    def add_pause(self) -> None:
        self._pauses += 1
        self.bullet = None
        self.pause, self.idle = Step((self._pauses, 0, 0)), True

    def add(self, index: float | None = None, *, appears: bool = True) -> Step:
        """What appears straight after a pause shares its step, which would otherwise show nothing."""
        shares = self.idle and appears and index is None
        self.idle = False
        if shares and self.pause:
            return self.use(self.pause)
        return self.use(
            Step((self._pauses, 2, len(self._used)) if index is None else (self._pauses, 1, index))
        )

    def add_highlight(self) -> Step:
        """A step through code. The first goes with the first fragment that has an index, and so on."""
        step = self.add()
        if not self.appearing:
            self._highlights.append(step)
        return step

    def latest(self) -> Step | None:
        return next(reversed(self._used.values()), None)

    def reserve(self, count: Callable[[], int]) -> Step:
        """The first of some steps at this place. They are counted after the cells run, and may be none."""
        self._reserved.append(Step((self._pauses, 2, len(self._used) - 0.5), count=count))
        return self._reserved[-1]

    def take_pause(self) -> Step | None:
        """The last pause, if no later step has come since."""
        is_latest = self.pause and next(reversed(self._used), None) == self.pause.order
        return self.pause if is_latest else None

    def showing(self) -> Step | None:
        """The step at which what is being written appears."""
        waits = [self.use(step) for step in (self.appearing, self.pause) if step]
        return max(waits, key=lambda step: step.order, default=None)

    def use(self, step: Step) -> Step:
        return self._used.setdefault(step.order, step)

    def number(self) -> int:
        """Numbers the steps from 1, and returns how many there are."""
        steps = sorted([*self._used.values(), *self._reserved], key=lambda step: step.order)
        partners: dict[Step, Step] = {}
        for pauses in {step.order[0] for step in self._highlights}:
            highlights = (step for step in self._highlights if step.order[0] == pauses)
            indexed = (step for step in steps if step.order[:2] == (pauses, 1))
            partners.update(zip(highlights, indexed, strict=False))
        total = 0
        for step in steps:
            if step in partners:
                step.number = partners[step].number
            else:
                step.number, total = total + 1, total + step.count()
        return total
