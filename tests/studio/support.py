"""Runs `vigil studio` in a folder of the test's own, and talks to it as its page does."""

import contextlib
import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

VIGIL = os.path.abspath(os.environ["VIGIL"])
PATIENCE = 60  # Seconds, which only a failing test waits.

LOW = "formula Low: always (x < 10);\n"
TRACE = "t,x,state\n0,1,idle\n1,12,busy\n2,3,idle\n"


class Refused(Exception):
    def __init__(self, status, body):
        super().__init__(status, body)
        self.status = status
        self.body = body
        self.message = body["message"]


class Studio:
    def __init__(self, process):
        self.process = process
        line = process.stdout.readline()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)\n", line)
        assert found, line + process.stderr.read()
        self.port = int(found[1])
        self.token = found[2]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def ask(self, method, path, body=None, headers=None):
        """Gives the response, with its body as `data`."""
        with contextlib.closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.data = response.read()
            return response

    def begin(self, route, **members):
        """Gives a connection that waits for the reply."""
        connection = self.connect()
        headers = {"X-Vigil-Token": self.token}
        connection.request("POST", f"/api/{route}", json.dumps(members), headers)
        return connection

    def send(self, route, body):
        response = self.ask("POST", f"/api/{route}", body, {"X-Vigil-Token": self.token})
        reply = json.loads(response.data.decode("utf-8"))
        if response.status != 200:
            raise Refused(response.status, reply)
        return reply

    def call(self, route, **members):
        return self.send(route, json.dumps(members))

    def traces(self):
        return self.call("session")["traces"]

    def ids(self):
        return [trace["id"] for trace in self.traces()]

    def check(self, text, **members):
        return self.call("check", **{"text": text, "traces": self.ids(), **members})

    def upload(self, name, content):
        begun = self.call("upload/begin", name=name, bytes=len(content))
        size = begun["pieceBytes"]
        for at in range(0, len(content), size):
            self.send(f"upload/piece?trace={begun['trace']}&at={at}", content[at : at + size])
        return self.call("upload/end", trace=begun["trace"])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)


class StudioTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def launch(self, *arguments, environment=None):
        inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        process = subprocess.Popen(
            [VIGIL, *arguments],
            cwd=self.folder,
            env={
                **inherited,
                "TMPDIR": str(self.temporary),
                "VIGIL_NO_CACHE": "1",
                **(environment or {}),
            },
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def start(self, *arguments, environment=None):
        return Studio(self.launch("studio", *arguments, environment=environment))

    def refusal(self, status, call, *arguments, **members):
        with self.assertRaises(Refused) as caught:
            call(*arguments, **members)
        self.assertEqual(caught.exception.status, status, caught.exception.body)
        return caught.exception

    def kept_files(self):
        return [path for path in self.temporary.rglob("*") if path.is_file()]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


def excerpt(text, span):
    """What a browser finds at a span."""
    return text.encode("utf-16-le")[2 * span["from"] : 2 * span["to"]].decode("utf-16-le")


def verdicts(checked):
    """Of the first trace: each property's verdict and number of violations."""
    properties = checked["page"]["traces"][0]["properties"]
    return [(each["verdict"], each["violations"]) for each in properties]
