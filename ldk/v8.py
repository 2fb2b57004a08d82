"""The only module that starts, calls or stops V8.

Each engine starts threads, so a process must not fork once it has evaluated anything here.
"""

import atexit
import json
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

LIBRARY = "py_mini_racer"
# A CPU's protection keys open V8's memory only to the thread that started it and to that thread's children.
# Any other thread, such as the main one at exit, would die of a segmentation fault.
_SAFE_FLAGS = ("--no-memory-protection-keys",)
# V8's top compiler costs a build more time than it saves, and our scripts make mostly short-lived objects.
# Without these, a cold build of 500 slides takes 15% longer.
_QUICK_FLAGS = ("--no-turbofan", "--always-sparkplug", "--min-semi-space-size=8", "--max-semi-space-size=8")
_starting = Lock()


def load() -> None:
    """All that the engines share. It starts no thread, so forks can share it too."""
    from py_mini_racer import DEFAULT_V8_FLAGS, init_mini_racer

    init_mini_racer(flags=(*DEFAULT_V8_FLAGS, *_SAFE_FLAGS, *_QUICK_FLAGS), ignore_duplicate_init=True)


class Engine:
    """Scripts in a context of their own. It starts when first used, and serves any thread until exit."""

    def __init__(self, *scripts: Path) -> None:
        self._scripts = scripts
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
        from py_mini_racer import MiniRacer

        load()
        context = MiniRacer()
        context.eval("".join(f"{script.read_text(encoding='utf-8')}\n;" for script in self._scripts) + "0")
        return context

    def _stop(self) -> None:
        """The context is dropped too, since its finaliser fails once Python has begun to clear modules."""
        context, self._context = self._context, None
        if context is not None:
            context.close()
