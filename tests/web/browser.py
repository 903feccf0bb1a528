"""Chromium, and a static host for it on this machine. It can reach no other."""

import os
import shutil
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

ENGINE = os.environ.get("CABINET_ENGINE") and Path(os.environ["CABINET_ENGINE"]).absolute()
"""A folder as `cabinet web --engine` takes."""

_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def _program():
    names = (os.environ.get("CABINET_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def missing():
    """Why the browser cannot be used here, or None."""
    if find_spec("playwright") is None:
        return 'Playwright is missing: pip install ".[browser]"'
    if _program() is None:
        return "Chromium is missing: install it, or name it in CABINET_CHROMIUM"
    return None


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_program(), args=_FLAGS)
        yield browser
        browser.close()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        failure = next((how for end, how in host.failures.items() if self.path.endswith(end)), None)
        if failure == "missing":
            self.send_error(404)
        elif failure == "cut":
            with self.send_head() as file:
                self.wfile.write(file.read(100))
        elif failure != "dropped":
            with suppress(ConnectionError):
                super().do_GET()

    def end_headers(self):
        # What starts with the host gone then owes nothing to the browser's own cache.
        self.send_header("Cache-Control", "no-store")
        if self.server.policy:
            self.send_header("Content-Security-Policy", self.server.policy)
        super().end_headers()

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder. `failures` maps the end of a path to `missing`, `cut` or `dropped`.

    `policy` is a content security policy to send.
    """

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.asked, self.failures, self.policy = [], {}, None
        # As an old nginx does, it knows neither of these.
        self.types = dict.fromkeys((".mjs", ".wasm"), "application/octet-stream")
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


def publish(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
