"""The elements that raw HTML has opened, which must close before whatever holds them does."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class OpenTags:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._closers: list[Callable[[bool], object]] = []
        self._floor = 0  # those below it belong to an enclosing element

    @property
    def own(self) -> list[str]:
        return self.names[self._floor :]

    def open(self, name: str, close: Callable[[bool], object]) -> None:
        """`close` is told whether the author wrote the closing tag."""
        self.names.append(name)
        self._closers.append(close)

    def close_last(self, *, written: bool = False) -> None:
        self.names.pop()
        self._closers.pop()(written)

    @contextmanager
    def enclosed(self) -> Iterator[None]:
        outer, self._floor = self._floor, len(self.names)
        try:
            yield
        finally:
            while len(self.names) > self._floor:
                self.close_last()
            self._floor = outer
