"""Checkpoints that earlier versions wrote are resumed. One that fails here is never written anew.

To add one, make a folder stored/v1-NAME with `spec.vigil`, a log `app.log`, the lines that are to
follow it in `more`, and any further flags in `flags`. Then, in that folder:

    vigil check spec.vigil app.log --checkpoint state $(cat flags); rm state.lock

If rows are held back, `more` must end with one that is late enough to release the others.
"""

import shutil
from pathlib import Path

from support import counts, identities
from watching import WatchCase, found, stints

STORED = Path(__file__).parent / "stored"


class Stored(WatchCase):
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
        resumed = check("--checkpoint", "state", "--all").violations()
        self.assertTrue(before and resumed)
        self.assertEqual(identities(resumed), identities(expected))
        self.assertEqual(
            identities(before + resumed), identities(check("--end", "open", "--all").violations())
        )
        self.assertEqual(
            counts(check("--checkpoint", "state", "--format", "json").summary()),
            counts(check("--checkpoint", "own", "--format", "json").summary()),
        )

    def test_each_is_resumed(self):
        folders = sorted(STORED.glob("v1-*"))
        self.assertTrue(folders)
        for stored in folders:
            with self.subTest(stored.name):
                self.setUp()
                self.resume(stored)

    def test_one_of_watch_is_resumed(self):
        """Two requirements have gone, two obligations wait, and row 4 is held back."""
        stored = STORED / "v2-watch"
        shutil.copy(stored / "state", self.checkpoint)
        self.append((stored / "app.log").read_bytes() + (stored / "more").read_bytes())
        spec = (stored / "spec.vigil").read_text()
        check = self.watch(spec, "--reorder", "5ms", "--checkpoint", "state")
        check.until_rows_read(6)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Low", 4), ("Answered", 0), ("Rises", 3)])
        self.assertEqual(
            stints(check),
            [
                ("Typed", 0, 0, "unknown", 0, "stopped"),
                ("Low", 0, 1, "violated", 1, "replaced"),
                ("Answered", 0, 5, "violated", 1, None),
                ("Low", 2, 5, "violated", 1, None),
                ("Rises", 2, 5, "violated", 1, None),
            ],
        )
