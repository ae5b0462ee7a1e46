"""Writes suites in a folder of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

VIGIL = os.path.abspath(os.environ["VIGIL"])


class SuiteTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "suite"

    def vigil(self, *arguments):
        return subprocess.run(
            [VIGIL, *arguments],
            cwd=self.folder,
            env={**os.environ, "VIGIL_NO_CACHE": "1"},
            capture_output=True,
            text=True,
            check=False,
        )

    def attempt(self, text, *flags, timeout="200s"):
        (self.folder / "spec.vigil").write_text(text)
        return self.vigil("example", "spec.vigil", "--suite", "suite", "--timeout", timeout, *flags)

    def suite(self, text, *flags):
        """Gives the manifest."""
        done = self.attempt(text, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.manifest()

    def manifest(self):
        return json.loads((self.out / "manifest.json").read_text())

    def rows(self, name):
        return [json.loads(line) for line in (self.out / name).read_text().splitlines()]

    def verdicts(self, text):
        """What `vigil check` says of each file, by property."""
        (self.folder / "checked.vigil").write_text(text)
        files = [f"suite/{path.name}" for path in self.out.glob("*.jsonl")]
        done = self.vigil("check", "checked.vigil", *files, "--format", "json")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return {
            Path(trace["path"]).name: {
                each["name"]: each["verdict"] for each in trace["properties"]
            }
            for trace in json.loads(done.stdout)["traces"]
        }
