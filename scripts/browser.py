"""Drives a headless Chromium over its debugging pipe, for the report's test and its picture."""
import base64
import contextlib
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowUp": 38, "ArrowDown": 40}


class Page:
    """One tab. `requests` and `errors` list what the page last opened has asked for and complained of."""

    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self.requests: list[str] = []
        self.errors: list[str] = []
        self._commands, self._replies = commands, replies
        self._unread = b""
        self._session: dict[str, str] = {}
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self._call(f"{domain}.enable")

    def open(self, path: Path, width: int = 1280, scale: float = 1, dark: bool = False) -> None:
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self._call("Emulation.setEmulatedMedia", features=[scheme])
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=scale,
                   mobile=False)
        self.requests, self.errors = [], []
        self._call("Page.navigate", url=path.resolve().as_uri())
        self.evaluate("new Promise((done) => document.readyState == 'complete' ? done() : onload = done)")

    def evaluate(self, script: str) -> Any:
        reply = self._call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def press(self, key: str) -> None:
        """One of KEY_CODES, as the keyboard sends it."""
        event = {"key": key, "code": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        self._call("Input.dispatchKeyEvent", type="keyDown", text="\r" if key == "Enter" else "", **event)
        self._call("Input.dispatchKeyEvent", type="keyUp", **event)

    def download(self, script: str) -> bytes:
        """The file that running `script` makes the page save."""
        with tempfile.TemporaryDirectory() as folder:
            self._call("Page.setDownloadBehavior", behavior="allow", downloadPath=folder)
            self.evaluate(script)
            for _ in range(600):
                for path in Path(folder).glob("*"):
                    if path.suffix in (".tsv", ".svg", ".png") and path.stat().st_size > 0:
                        return path.read_bytes()
                time.sleep(0.05)
        raise RuntimeError(f"{script}: nothing was saved")

    def pdf(self) -> bytes:
        return base64.b64decode(self._call("Page.printToPDF", preferCSSPageSize=True)["data"])

    def screenshot(self, width: int, height: int) -> bytes:
        """The top left of the page, as PNG."""
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        reply = self._call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        return base64.b64decode(reply["data"])

    def _call(self, method: str, **params: Any) -> Any:
        command = {"id": 1, "method": method, "params": params, **self._session}
        self._commands.write(json.dumps(command).encode() + b"\0")
        self._commands.flush()
        while "id" not in (message := self._receive()):
            event = message["params"]
            if message["method"] == "Network.requestWillBeSent":
                self.requests.append(event["request"]["url"])
            elif message["method"] in ("Runtime.exceptionThrown", "Log.entryAdded"):
                self.errors.append(json.dumps(event))
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            chunk = os.read(self._replies.fileno(), 1 << 20)
            if not chunk:
                raise RuntimeError("Chromium has stopped")
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)


@contextlib.contextmanager
def chromium() -> Iterator[Page]:
    """Starts the browser that $CHROMIUM names, or else the one on the path."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise RuntimeError("Chromium is not installed; set CHROMIUM to its path")
    # Chromium will not start as root with its sandbox on.
    flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # It takes commands on descriptor 3 and replies on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags,
                   f"--user-data-dir={profile}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            try:
                yield Page(process.stdin, process.stdout)
            finally:
                process.terminate()
