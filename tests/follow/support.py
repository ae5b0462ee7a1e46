"""Runs `vigil check` in a folder of the test's own, and waits for what it writes.

Nothing is timed. To know that a row has been read, a test waits for the violation of a later one.
"""

import contextlib
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

VIGIL = os.path.abspath(os.environ["VIGIL"])
PATIENCE = 60  # Seconds, which only a failing test waits.

LOW = "const limit = 10;\nformula Low: always (x < limit);\n"
ANSWERED = """time t in ms;
require Answered per id: if {"ask"} then in response {"answer"} within 50ms.
"""


class Check:
    """A process. Its output goes to files, so that it never waits for the test."""

    def __init__(self, folder, name, arguments):
        self._output = folder / f"{name}.out"
        self._errors = folder / f"{name}.err"
        with self._output.open("wb") as output, self._errors.open("wb") as errors:
            self.process = subprocess.Popen(
                [VIGIL, "check", *arguments],
                cwd=folder,
                env={**os.environ, "VIGIL_CACHE_DIR": str(folder / "cache")},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                bufsize=0,
            )

    def output(self):
        """Its whole lines."""
        written = self._output.read_bytes()
        return written[: written.rfind(b"\n") + 1].decode()

    def errors(self):
        return self._errors.read_text(errors="replace")

    def violations(self):
        return [line for line in json_lines(self.output()) if "property" in line]

    def rows(self):
        return [violation["row"] for violation in self.violations()]

    def summary(self):
        """Of `--format json`."""
        output = self.output()
        is_indented = output.startswith("{\n")
        (trace,) = json.loads(output if is_indented else output.splitlines()[-1])["traces"]
        return trace

    def feed(self, text):
        self.process.stdin.write(text.encode())

    def until(self, condition, what):
        """Gives the condition's first true value."""
        limit = time.monotonic() + PATIENCE
        while True:
            is_over = self.process.poll() is not None or time.monotonic() > limit
            if value := condition():
                return value
            if is_over:
                raise AssertionError(f"waited in vain for {what}\n{self}")
            time.sleep(0.002)

    def until_row(self, row):
        self.until(lambda: row in self.rows(), f"a violation on row {row}")

    def until_said(self, text):
        self.until(lambda: text in self.errors(), f"'{text}' on standard error")

    def port(self):
        """Of `--metrics 0`."""
        note = r"note: metrics are at http://127\.0\.0\.1:(\d+)/metrics"
        return self.until(lambda: re.search(note, self.errors()), "the metrics' address")[1]

    def scrape(self):
        server = http.client.HTTPConnection("127.0.0.1", int(self.port()), PATIENCE)
        with contextlib.closing(server):
            server.request("GET", "/metrics")
            return server.getresponse().read().decode()

    def metrics(self):
        samples = [line.rsplit(" ", 1) for line in self.scrape().splitlines() if line[0] != "#"]
        return {name: float(value) for name, value in samples}

    def until_metric(self, name, value):
        self.until(lambda: self.metrics().get(name) == value, f"{name} to be {value}")

    def until_rows_read(self, rows):
        self.until_metric("vigil_rows_total", rows)

    @contextlib.contextmanager
    def paused(self):
        """It sees only the outcome of what is done meanwhile."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)
        yield
        self.process.send_signal(signal.SIGCONT)

    def wait(self):
        """Closes its input, and gives its status."""
        self.process.stdin.close()
        return self.process.wait(PATIENCE)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        return self.wait()

    def kill(self):
        return self.stop(signal.SIGKILL)

    def __str__(self):
        return (
            f"{self.process.args}: status {self.process.poll()}\n"
            f"--- output\n{self.output()[-2000:]}--- errors\n{self.errors()[-2000:]}"
        )


class Case(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="vigil-follow-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.log = self.folder / "app.log"
        self.checkpoint = self.folder / "state"
        self._started = 0

    def start(self, spec, *arguments):
        (self.folder / "spec.vigil").write_text(spec)
        self._started += 1
        check = Check(self.folder, f"check{self._started}", ["spec.vigil", *arguments])
        self.addCleanup(check.kill)
        return check

    def follow(self, spec, *flags, trace="app.log"):
        return self.start(spec, trace, "--follow", "--format", "json", *flags)

    def finish(self, spec, *arguments, status=1):
        check = self.start(spec, *arguments)
        self.assertEqual(check.wait(), status, check)
        return check

    def append(self, text, path=None):
        with (path or self.log).open("ab") as log:
            log.write(text if isinstance(text, bytes) else text.encode())

    def rename(self):
        """Moves the log aside as logrotate does, and gives its new name."""
        return self.log.rename(self._make_room())

    def copytruncate(self):
        shutil.copyfile(self.log, self._make_room())
        os.truncate(self.log, 0)

    def _make_room(self):
        def older(age):
            return self.folder / f"app.log.{age}"

        free = 1
        while older(free).exists():
            free += 1
        for age in range(free, 1, -1):
            older(age - 1).rename(older(age))
        return older(1)

    def assert_ends_with(self, check, violations, rows):
        """Stops it. It must have read so many rows, and reported just these, each once."""
        check.until_row(violations[-1])
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(check.rows(), violations, check)
        self.assertEqual(check.summary()["rows"], rows, check)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def identities(violations):
    """What is the same of a violation however the trace is cut into files."""
    return {(v["property"], v["row"], v["time"], json.dumps(v["key"])) for v in violations}


def counts(summary):
    keys = ("verdict", "violations", "pending", "triggers")
    properties = {p["name"]: {key: p[key] for key in keys} for p in summary["properties"]}
    return {"rows": summary["rows"], **properties}
