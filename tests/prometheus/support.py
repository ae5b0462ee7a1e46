"""Runs the programs under test, with nothing of the caller's Prometheus or proxies."""

import json
import os
import socket
import subprocess
import time
from types import SimpleNamespace

PATIENCE = 60


def environment(settings):
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("VIGIL_PROMETHEUS_") and not name.lower().endswith("_proxy")
    }
    own = {"VIGIL_PROMETHEUS_" + name: str(value) for name, value in (settings or {}).items()}
    return kept | own | {"VIGIL_NO_CACHE": "1"}


def run(command, settings=None):
    return subprocess.run(
        command,
        env=environment(settings),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


def read(url, queries, fields, start, end, step="10", env=None, **more):
    """What print_rows.cpp prints. A row is its time and then the fields."""
    settings = {"url": url, "queries": queries, "fields": fields, "step": step}
    settings |= {"from": str(start), "to": str(end)} | more
    done = run([os.environ["PRINT_ROWS"], json.dumps(settings)], env)
    assert done.returncode == 0, done.stderr
    printed = [json.loads(line) for line in done.stdout.splitlines()]

    def each(key):
        return [line[key] for line in printed if key in line]

    return SimpleNamespace(
        rows=each("row"),
        lines=each("line"),
        notices="\n".join(each("notice")),
        error="".join(each("error")),
        marks=each("mark"),
        text=done.stdout,
    )


def check_command(url, formula, *flags):
    return [os.environ["VIGIL"], "check", "-e", formula, "--prometheus", url, *map(str, flags)]


def check(url, formula, *flags, env=None):
    return run(check_command(url, formula, *flags), env)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
