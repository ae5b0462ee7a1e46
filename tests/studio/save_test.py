"""Loading and saving the specification."""

import os
import unittest

from support import LOW, StudioTest


class Saving(StudioTest):
    def edit(self, studio, old, new):
        spec = studio.call("session")["spec"]
        return studio.call("save", text=spec["text"].replace(old, new), revision=spec["revision"])

    def test_a_file_is_made_by_the_first_save(self):
        studio = self.start("low.vigil")
        spec = studio.call("session")["spec"]
        self.assertEqual((spec["text"], spec["revision"], spec["error"]), ("", None, None))
        self.assertFalse((self.folder / "low.vigil").exists())
        saved = studio.call("save", text=LOW, revision=None)
        self.assertEqual(saved, studio.call("session")["spec"])
        studio.call("save", text="unfinished {", revision=saved["revision"])
        self.assertEqual((self.folder / "low.vigil").read_text(), "unfinished {")
        self.assertEqual(studio.call("session")["spec"]["text"], "unfinished {")
        self.assertEqual(sorted(os.listdir(self.folder)), ["low.vigil", "temporary"])

    def test_it_replaces_the_file_behind_a_link_and_keeps_its_mode(self):
        real = self.folder / self.write("real", LOW)
        real.chmod(0o640)
        (self.folder / "low.vigil").symlink_to("real")
        with real.open() as opened_before:
            self.edit(self.start("low.vigil"), "10", "20")
            self.assertEqual(opened_before.read(), LOW)
        self.assertTrue((self.folder / "low.vigil").is_symlink())
        self.assertEqual(real.read_text(), LOW.replace("10", "20"))
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_a_link_to_nothing_gets_its_file(self):
        (self.folder / "low.vigil").symlink_to("real")
        self.start("low.vigil").call("save", text=LOW, revision=None)
        self.assertEqual((self.folder / "real").read_text(), LOW)

    def test_encoding_and_line_ends_stay(self):
        text = "# Größe in €\n" + LOW
        studio = self.start("low.vigil")
        for mark, encoding in [
            ("", "utf-8"),
            ("\ufeff", "utf-8"),
            ("\ufeff", "utf-16-le"),
            ("\ufeff", "utf-16-be"),
            ("", "utf-16-le"),
            ("\ufeff", "utf-32-le"),
            ("", "cp1252"),
        ]:
            for end in ["\n", "\r\n", "\r"]:
                self.write("low.vigil", (mark + text).replace("\n", end).encode(encoding))
                self.assertEqual(studio.call("session")["spec"]["text"], text)
                self.edit(studio, "10);", "20);\n# é")
                expected = (mark + text.replace("10);", "20);\n# é")).replace("\n", end)
                self.assertEqual(
                    (self.folder / "low.vigil").read_bytes(), expected.encode(encoding)
                )

    def test_lines_around_an_edit_keep_their_own_ends(self):
        studio = self.start(self.write("low.vigil", "#a\n#b\r\n#c\r\n#d\r\n#e\n"))
        self.edit(studio, "#c", "#x\n#y")
        self.assertEqual(
            (self.folder / "low.vigil").read_bytes(), b"#a\n#b\r\n#x\r\n#y\r\n#d\r\n#e\n"
        )

    def test_a_character_that_the_encoding_lacks_is_refused(self):
        content = ("# é\n" + LOW).encode("cp1252")
        studio = self.start(self.write("low.vigil", content))
        refused = self.refusal(422, self.edit, studio, "always", "□")
        self.assertIn("Windows-1252, which has no '□' (line 2)", refused.message)
        self.assertEqual((self.folder / "low.vigil").read_bytes(), content)

    def test_a_change_on_disk_is_not_overwritten_unasked(self):
        studio = self.start("low.vigil")
        path = self.folder / "low.vigil"
        revision = None
        for theirs in ["# made\n", "# edit\n", None]:
            path.write_text(theirs) if theirs else path.unlink()
            refused = self.refusal(409, studio.call, "save", text=LOW, revision=revision)
            self.assertEqual(path.read_text() if path.exists() else None, theirs)
            disk = refused.body["disk"]
            self.assertEqual((refused.body["code"], disk["text"]), ("changed", theirs or ""))
            revision = studio.call("save", text=LOW, revision=disk["revision"])["revision"]
            self.assertEqual(path.read_text(), LOW)

    def test_a_file_that_cannot_be_shown_is_never_replaced(self):
        studio = self.start("low.vigil")
        for content, why in [
            (b"\x01\x00\x00\xff\x00\x02", "not UTF-8"),
            (b"#" * 2**21, "over 1 MB"),
        ]:
            self.write("low.vigil", content)
            spec = studio.call("session")["spec"]
            self.assertIn(why, spec["error"])
            self.refusal(422, studio.call, "save", text=LOW, revision=spec["revision"])
            self.assertEqual((self.folder / "low.vigil").read_bytes(), content)

    def test_a_missing_folder_is_named(self):
        refused = self.refusal(422, self.start("absent/low.vigil").call, "save", text=LOW)
        self.assertEqual(
            refused.message, "cannot write absent/low.vigil: No such file or directory"
        )

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_a_file_that_is_read_only_stays(self):
        (self.folder / self.write("low.vigil", LOW)).chmod(0o444)
        refused = self.refusal(422, self.edit, self.start("low.vigil"), "10", "20")
        self.assertIn("Permission denied", refused.message)
