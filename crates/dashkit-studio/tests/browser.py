"""Plays the web build in Chromium.

usage: browser.py WEB_FOLDER DASHKIT_COMMAND [PICTURE_FOLDER]
"""

import base64
import contextlib
import functools
import http.server
import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

UP, CONTROL, ENTER = "\ue013", "\ue009", "\ue007"
PATIENCE = 180

DROP = """
const dataTransfer = new DataTransfer();
for (const [name, text] of Object.entries(arguments[0])) dataTransfer.items.add(new File([text], name));
document.getElementById("studio").dispatchEvent(new DragEvent("drop", { dataTransfer }));
"""
YARD = {
    "yard.toml": "spawn = [0, 0, 0]\n[[object]]\nkind = 'solid'\nbox = [-20, -1, -20, 40, 1, 40]\n",
    "fast.toml": "extends = 'parkour'\n[run]\nspeed = 9\n",
    "lap.tas": "10,U\n5,U,J\n15,R,X\n",
}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def until(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.1)


class Browser:
    def __init__(self, port, downloads):
        self.url = f"http://127.0.0.1:{port}"
        until("chromedriver", self.is_up)
        options = {
            "args": ["--headless", "--no-sandbox", "--enable-unsafe-swiftshader", "--window-size=1280,860"],
            "prefs": {"download.default_directory": str(downloads)},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        session = self.call("/session", {"capabilities": {"alwaysMatch": wanted}})
        self.url += f"/session/{session['sessionId']}"

    def is_up(self):
        with contextlib.suppress(OSError):
            return self.call("/status")["ready"]

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request) as response:
            return json.load(response)["value"]

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def shown(self, name):
        return self.run("return document.getElementById('studio').dataset[arguments[0]]", name)

    def keys(self, down=(), up=()):
        actions = [{"type": "keyDown", "value": key} for key in down]
        actions += [{"type": "keyUp", "value": key} for key in up]
        self.call("/actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})

    def tap(self, *keys):
        self.keys(keys, reversed(keys))
        self.let_frames_pass()

    def let_frames_pass(self):
        script = """
        const after = (frames) => frames ? requestAnimationFrame(() => after(frames - 1)) : arguments[0]();
        after(8);"""
        self.call("/execute/async", {"script": script, "args": []})

    def photograph(self, name):
        for folder in sys.argv[3:]:
            Path(folder, name).write_bytes(base64.b64decode(self.call("/screenshot")))


def command_hash(folder, *arguments):
    output = subprocess.check_output([Path(sys.argv[2]).resolve(), "run", *arguments, "--json"], cwd=folder)
    return json.loads(output)["hash"]


def check(browser, page, folder):
    browser.call("/timeouts", {"script": PATIENCE * 1000})
    browser.call("/url", {"url": page})
    until("the first frame", lambda: browser.shown("frame") == "0")
    browser.let_frames_pass()
    browser.keys(down=[UP, "x"], up=["x", UP])
    until("the clock to run", lambda: int(browser.shown("frame")) > 20)
    browser.let_frames_pass()
    browser.tap("p")
    browser.photograph("web-2d.png")
    assert browser.shown("unsaved") == "true"

    browser.tap(CONTROL, "s")
    browser.tap(ENTER)
    script = folder / "precision.tas"
    until("the download", script.exists)
    assert "U,X" in script.read_text(), script.read_text()
    assert browser.shown("hash") == command_hash(folder, "precision", script)
    assert browser.shown("unsaved") == "false"
    # A slow machine may draw no frame during the dash, so the replay is stepped through it.
    before = script.read_text().split("X")[0].splitlines()[:-1]
    mid_dash = sum(int(line.split(",")[0]) for line in before) + 6
    browser.keys(down=[","] * (int(browser.shown("frame")) - mid_dash), up=[","])
    until("the dash to show", lambda: browser.shown("mode") == "dash")
    print("a key dashes, and the downloaded run has the same hash in `dashkit run`")

    for name, text in YARD.items():
        (folder / name).write_text(text)
    expected = command_hash(folder, "yard.toml", "lap.tas", "-m", "fast.toml")
    browser.run(DROP, YARD)
    until("the dropped run to end", lambda: browser.shown("hash") == expected)
    browser.photograph("web-3d.png")
    print("a dropped 3D level, moveset and script play to the same hash")

    errors = browser.call("/se/log", {"type": "browser"})
    assert not errors, errors


def main():
    handler = functools.partial(QuietHandler, directory=sys.argv[1])
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        driver = subprocess.Popen(["chromedriver", f"--port={port}", "--silent"])
        stack.callback(driver.terminate)
        browser = Browser(port, folder)
        stack.callback(browser.call, "", method="DELETE")
        check(browser, f"http://127.0.0.1:{server.server_port}/", folder)


if __name__ == "__main__":
    main()
