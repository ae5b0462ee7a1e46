"""Checkpoints that earlier versions wrote are resumed. One that fails here is never written anew.

To add one, make a folder under stored/ with `spec.vigil`, a log `app.log`, the lines that are to
follow it in `more`, and any further flags in `flags`. Then, in that folder:

    vigil check spec.vigil app.log --checkpoint state $(cat flags); rm state.lock

If rows are held back, `more` must end with one that is late enough to release the others.
"""

import shutil
from pathlib import Path

from support import Case, counts, identities

STORED = Path(__file__).parent / "stored"


class Stored(Case):
    def resume(self, stored):
        spec = (stored / "spec.vigil").read_text()
        flags = (stored / "flags").read_text().split() if (stored / "flags").exists() else []

        def check(*more):
            run = self.start(spec, "app.log", *flags, *more)
            self.assertLess(run.wait(), 2, run)
            self.assertNotIn("warning", run.errors())
            return run

        # Today's vigil takes the same two steps, from a checkpoint of its own.
        shutil.copy(stored / "app.log", self.log)
        shutil.copy(stored / "state", self.checkpoint)
        before = check("--checkpoint", "own", "--all").violations()
        self.append((stored / "more").read_bytes())
        expected = check("--checkpoint", "own", "--all").violations()
        found = check("--checkpoint", "state", "--all").violations()
        self.assertTrue(before and found)
        self.assertEqual(identities(found), identities(expected))
        self.assertEqual(
            identities(before + found), identities(check("--end", "open", "--all").violations())
        )
        self.assertEqual(
            counts(check("--checkpoint", "state", "--format", "json").summary()),
            counts(check("--checkpoint", "own", "--format", "json").summary()),
        )

    def test_each_is_resumed(self):
        folders = sorted(STORED.iterdir())
        self.assertTrue(folders)
        for stored in folders:
            with self.subTest(stored.name):
                self.setUp()
                self.resume(stored)
