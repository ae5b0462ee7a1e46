"""What a checkpoint resumes, and which are refused."""

from support import ANSWERED, LOW, Case, counts, identities, json_lines
from workload import SPEC, as_csv, random_rows

KEEP = ("app.log", "--checkpoint", "state")


class Resuming(Case):
    def test_without_follow_only_what_is_new_is_checked(self):
        self.append("n,x\n0,11\n1,1\n2,1")
        self.assertEqual(self.finish(LOW, *KEEP, "--all").rows(), [0])
        self.append("2\n3,1\n")
        self.assertEqual(self.finish(LOW, *KEEP, "--all").rows(), [2])
        idle = self.start(LOW, *KEEP, "--all")
        idle.wait()
        self.assertEqual(idle.rows(), [])
        self.assertIn("4 rows", idle.errors())

    def test_an_obligation_outlasts_the_process(self):
        self.append("t,event,id\n0,ask,1\n10,ask,2\n")
        self.finish(ANSWERED, *KEEP, status=0)
        self.append("20,answer,1\n100,tick,\n")
        resumed = self.finish(ANSWERED, *KEEP, "--all")
        offline = self.finish(ANSWERED, "app.log", "--end", "open", "--all")
        self.assertEqual(resumed.rows(), [1])
        self.assertEqual(resumed.violations(), offline.violations())

    def test_the_wall_clock_fires_a_deadline_from_before_the_restart(self):
        self.append("t,event,id\n0,ask,1\n")
        self.finish(ANSWERED, *KEEP, status=0)
        check = self.follow(ANSWERED, "--checkpoint", "state", "--clock", "wall")
        self.assert_ends_with(check, [0], rows=1)

    def test_rows_that_reorder_holds_are_told_of_and_kept(self):
        self.append("t,event,id\n0,ask,1\n60,tick,\n")
        first = self.finish(ANSWERED, *KEEP, "--reorder", "100ms", status=0)
        self.assertIn("--reorder holds back 2 rows", first.errors())
        self.append("500,tick,\n")
        self.assertEqual(self.finish(ANSWERED, *KEEP, "--reorder", "100ms", "--all").rows(), [0])

    def test_files_with_no_chosen_row_are_left_behind(self):
        flags = (*KEEP, "--where", "n == 0", "--format", "json")
        self.append("n,x\n0,1\n")
        self.finish(LOW, *flags, status=0)
        old = self.rename()
        self.append("n,x\n1,11\n")
        self.finish(LOW, *flags, status=0)
        old.unlink()
        last = self.finish(LOW, *flags, status=0)
        self.assertNotIn("lost", last.errors())
        self.assertEqual(last.summary()["unchosen_rows"], 1)

    def test_flags_that_would_give_wrong_results_are_refused(self):
        self.append("t,event,id\n")
        wall = ("app.log", "--follow", "--clock", "wall")
        for flags, cause in [
            ((*wall, "--to", "5"), "--clock wall cannot go with --to"),
            ((*wall, "--time", "rows"), "counted in rows"),
            (("app.log", "--checkpoint", "app.log.1"), "taken for a rotated file"),
        ]:
            self.assertIn(cause, self.finish(LOW, *flags, status=2).errors())

    def test_a_first_run_that_fails_before_any_row_leaves_none(self):
        self.append("n,y\n0,11\n")
        self.finish(LOW, *KEEP, status=2)
        self.assertFalse(self.checkpoint.exists())

    def test_a_clock_that_comes_after_rows_were_counted_is_an_error(self):
        spec = "formula Soon: always (p -> eventually[0, 2] q);\n"
        self.append('{"p":true,"q":false}\n')
        self.finish(spec, *KEEP, status=0)
        self.append('{"p":true,"q":false}\n')
        self.finish(spec, *KEEP, status=0)
        self.append('{"time":100,"p":false,"q":true}\n')
        self.assertIn("its rows were counted", self.finish(spec, *KEEP, status=2).errors())

    def test_output_is_appended_to(self):
        self.append("n,x\n")
        for row in range(2):
            self.append(f"{row},11\n")
            self.finish(LOW, *KEEP, "--all", "--output", "found")
        found = json_lines((self.folder / "found").read_text())
        self.assertEqual([violation["row"] for violation in found], [0, 1])

    def test_other_passes_resume_it(self):
        rows = random_rows(seed=2, count=1200)
        lines = as_csv(rows)
        found = []
        for part, passes in enumerate(
            [["-O2"], ["-O0"], ["--without", "share-keys,pack"], ["-O1"]]
        ):
            self.append("".join(lines[part * 301 : (part + 1) * 301]))
            found += self.finish(SPEC, *KEEP, "--all", *passes).violations()
        offline = self.finish(SPEC, "app.log", "--end", "open", "--all").violations()
        self.assertEqual(identities(found), identities(offline))
        self.assertEqual(len(found), len(offline))
        self.assertEqual(
            counts(self.finish(SPEC, *KEEP, "--format", "json").summary()),
            counts(self.finish(SPEC, "app.log", "--end", "open", "--format", "json").summary()),
        )

    def test_two_cannot_share_one(self):
        self.append("n,x\n0,11\n")
        first = self.follow(LOW, "--checkpoint", "state")
        first.until_row(0)
        second = self.finish(LOW, *KEEP, status=2)
        self.assertRegex(second.errors(), "state.*another")
        self.append("1,12\n")
        self.assert_ends_with(first, [0, 1], rows=2)

    def test_a_place_that_cannot_be_written_is_refused_at_once(self):
        self.append("n,x\n0,1\n")
        check = self.follow(LOW, "--checkpoint", "nowhere/state")
        self.assertEqual(check.wait(), 2, check)
        self.assertIn("nowhere/state", check.errors())


class Refusals(Case):
    def setUp(self):
        super().setUp()
        self.append("n,x\n0,11\n")
        self.finish(LOW, *KEEP)
        self.append("1,12\n")
        self.sound = self.checkpoint.read_bytes()

    def assert_refused(self, content, cause, *flags, spec=LOW):
        self.checkpoint.write_bytes(content)
        check = self.follow(spec, "--checkpoint", "state", *flags)
        self.assertEqual(check.wait(), 2, check)
        self.assertRegex(check.errors(), f"state.*({cause})")
        self.assertEqual(check.violations(), [])
        self.assertEqual(self.checkpoint.read_bytes(), content)

    def test_another_specification(self):
        self.assert_refused(self.sound, "specification", spec=LOW.replace("<", "<="))

    def test_another_constant(self):
        self.assert_refused(self.sound, "specification|--set", "--set", "limit=12")

    def test_one_that_is_cut(self):
        for size in (0, 5, len(self.sound) // 2, len(self.sound) - 1):
            with self.subTest(size):
                self.assert_refused(self.sound[:size], "damaged|empty")

    def test_one_with_more_at_its_end(self):
        self.assert_refused(self.sound + b"\n", "damaged")

    def test_a_flipped_bit(self):
        for place in [*range(0, len(self.sound), len(self.sound) // 16), -1]:
            with self.subTest(place):
                content = bytearray(self.sound)
                content[place] ^= 1
                self.assert_refused(content, "damaged|not one of vigil's")

    def test_a_later_version(self):
        later = self.sound.replace(b"checkpoint 1", b"checkpoint 9", 1)
        self.assertNotEqual(later, self.sound)
        self.assert_refused(later, "version")

    def test_a_file_that_is_no_checkpoint(self):
        self.assert_refused(b"Notes that must not be lost.\n" * 9, "not one of vigil's")
