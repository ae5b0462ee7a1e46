"""The names of files, and those that a suite must leave alone."""

import json

from support import SuiteTest

A = "formula A: always a;"
B = "formula B: always b;"
OF_A = "a.a-true.holds.jsonl"


class Folder(SuiteTest):
    def contents(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def refuses(self, text, words):
        before = self.contents()
        done = self.attempt(text)
        self.assertEqual(done.returncode, 2)
        self.assertIn(words, done.stderr)
        self.assertEqual(self.contents(), before)

    def test_any_names_give_plain_files_that_differ_in_more_than_case(self):
        names = ["../up", "/up", "up", "up-2", "Low!", "LOW?", "-rf", "температура", "x" * 300]
        manifest = self.suite("\n".join(f'formula "{name}": always a;' for name in names))
        files = [test["file"] for test in manifest["tests"]]
        self.assertEqual({test["property"] for test in manifest["tests"]}, set(names))
        self.assertEqual(sorted([*files, "manifest.json"]), sorted(self.contents()))
        for name in files:
            self.assertRegex(name, r"^[a-z0-9][a-z0-9.-]{1,120}$")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"spec.vigil", "suite"})

    def test_a_suite_replaces_the_former_and_keeps_the_rest(self):
        self.suite(A)
        (self.out / "mine.jsonl").write_text("{}")
        (self.out / OF_A).write_text("edited")
        done = self.attempt(B)
        self.assertIn(OF_A, done.stderr)
        files = [test["file"] for test in self.manifest()["tests"]]
        self.assertEqual(set(self.contents()), {*files, "manifest.json", "mine.jsonl", OF_A})
        self.assertEqual((self.out / OF_A).read_text(), "edited")

    def test_the_same_spec_gives_the_same_files(self):
        self.suite(A + B)
        before = self.contents()
        self.suite(A + B)
        self.assertEqual(self.contents(), before)

    def test_an_edited_test_is_not_overwritten(self):
        self.suite(A)
        (self.out / OF_A).write_text("edited")
        self.refuses(B + A, "it was edited")

    def test_nor_is_a_file_or_link_that_no_suite_wrote(self):
        self.out.mkdir()
        (self.out / OF_A).write_text("mine")
        self.refuses(A, "no suite wrote it")
        (self.out / OF_A).rename(self.folder / "mine")
        (self.out / OF_A).symlink_to("../mine")
        self.refuses(A, "no suite wrote it")

    def test_nor_is_another_manifest(self):
        manifest = self.suite(A)
        outside = {**manifest["tests"][0], "file": "../mine.jsonl"}
        for other in [[], {**manifest, "version": 2}, {**manifest, "tests": [outside]}]:
            (self.out / "manifest.json").write_text(json.dumps(other))
            self.refuses(B, "is not the manifest of a suite")

    def test_a_file_is_no_folder(self):
        self.out.write_text("mine")
        self.assertIn("suite: it is no folder", self.attempt(A).stderr)
        self.assertEqual(self.out.read_text(), "mine")
