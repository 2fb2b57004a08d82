"""The only module that starts, calls or stops V8.

V8 starts threads, so a process must not fork once it has evaluated anything here.
"""

import atexit
import json
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

LIBRARY = "py_mini_racer"
# A CPU's protection keys open V8's memory only to the thread that started it and to that thread's children.
# Any other thread, such as the main one at exit, would die of a segmentation fault.
_SAFE_FLAGS = ("--no-memory-protection-keys",)
_starting = Lock()


def load() -> None:
    """Imports the library, which starts no thread."""
    import_module(LIBRARY)


class Engine:
    """Scripts in a context of their own. It starts when first used, and serves any thread until exit."""

    def __init__(self, *scripts: Path, flags: Sequence[str] = ()) -> None:
        """`flags` hold for the whole process, so only those of the first engine to start count."""
        self._scripts = scripts
        self._flags = flags
        self._context: MiniRacer | None = None

    def call(self, function: str, *arguments: object) -> Any:
        """Arguments and result pass as JSON."""
        return self._started().call(function, *arguments)

    def text(self, function: str, *arguments: object) -> str:
        """For a function that returns a string, which need not pass through JSON."""
        return str(self._started().eval(f"{function}(...{json.dumps(arguments)})"))

    def call_on_bytes(self, function: str, content: bytes, *arguments: object) -> Any:
        """Like `call`, with a Uint8Array of `content` as the first argument."""
        size = len(content)
        # An empty buffer cannot be handed to Python.
        job: Any = self._started().eval(f"""({{
            buffer: new ArrayBuffer({size + 1}),
            run(json) {{
                const bytes = new Uint8Array(this.buffer, 0, {size});
                return JSON.stringify({function}(bytes, ...JSON.parse(json)));
            }},
        }})""")
        job["buffer"][:size] = content
        return json.loads(job["run"](json.dumps(arguments), this=job))

    def _started(self) -> "MiniRacer":
        from concurrent.futures import ThreadPoolExecutor

        with _starting:
            if self._context is None:
                # On a new thread, or the library would adopt the caller's event loop: Playwright's, say.
                with ThreadPoolExecutor(1) as thread:
                    self._context = thread.submit(self._start).result()
                atexit.register(self._stop)
            return self._context

    def _start(self) -> "MiniRacer":
        from py_mini_racer import DEFAULT_V8_FLAGS, MiniRacer, init_mini_racer

        init_mini_racer(flags=(*DEFAULT_V8_FLAGS, *_SAFE_FLAGS, *self._flags), ignore_duplicate_init=True)
        context = MiniRacer()
        context.eval("".join(f"{script.read_text(encoding='utf-8')}\n;" for script in self._scripts) + "0")
        return context

    def _stop(self) -> None:
        """The context is dropped too, since its finaliser fails once Python has begun to clear modules."""
        context, self._context = self._context, None
        if context is not None:
            context.close()
