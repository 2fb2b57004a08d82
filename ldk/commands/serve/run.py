"""`ldk serve`: build into a temporary folder, serve it, and rebuild on every change."""

import errno
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ldk.commands.serve.preview import Preview
from ldk.commands.serve.server import LOOPBACK, PreviewServer
from ldk.commands.serve.watch import Watcher
from ldk.diagnostics import diagnostic_lines, shown
from ldk.execute.python.client import Runner

_USUAL_PORTS = range(8000, 8100)


def serve_site(source: Path, port: int | None, open_browser: bool) -> None:
    """Until Ctrl-C."""
    source = source.resolve() if source.is_dir() else source.parent.resolve() / source.name
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="ldk-preview-", ignore_cleanup_errors=True) as folder,
        Runner(reused=True) as runner,
        Watcher(source if source.is_dir() else source.parent, runner.interrupt) as watcher,
    ):
        preview = Preview(source, Path(folder), runner)
        with _listen(port, preview) as server:
            _update(preview, watcher)
            runner.warm_like(preview.inputs)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://{LOOPBACK}:{server.server_address[1]}/"
            print(f"Serving {shown(source)} at {address} (Ctrl-C stops)", flush=True)
            if open_browser:
                import webbrowser

                webbrowser.open(address)
            while True:
                if watcher.wait():
                    _update(preview, watcher)
                # The watcher sees only the course's folder, and a deck may use files from elsewhere.
                elif preview.is_behind():
                    watcher.wait()  # late news of this change would pass for an edit, and stop the build
                    _update(preview, watcher)


def _listen(port: int | None, preview: Preview) -> PreviewServer:
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return PreviewServer(candidate, preview)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    raise OSError(errno.EADDRINUSE, f"port {candidate} is in use; choose another with --port")


def _update(preview: Preview, watcher: Watcher) -> None:
    started = time.perf_counter()
    try:
        with watcher.building():
            pages = preview.update()
    except InterruptedError:
        return _update(preview, watcher)
    except FileNotFoundError:
        return None  # a file went away in mid-build, which is itself a change to come
    except Exception:
        # Whatever went wrong, the next save may well build.
        return traceback.print_exc()
    for page in pages:
        for line in diagnostic_lines(page.diagnostics):
            print(line, file=sys.stderr, flush=True)
        if not page.diagnostics.errors:
            print(f"built {shown(page.path)} in {time.perf_counter() - started:.2f} s", flush=True)
