"""No row is lost or read twice when a log is rotated."""

import os
import shutil
import subprocess

from support import LOW, Case


class Rotation(Case):
    def begin(self, *flags):
        self.append("n,x\n0,1\n1,11\n")
        check = self.follow(LOW, *flags)
        check.until_row(1)
        return check

    def logrotate(self, *directives):
        program = shutil.which("logrotate", path=os.environ["PATH"] + ":/usr/sbin")
        self.assertTrue(program, "install logrotate")
        settings = self.folder / "logrotate.conf"
        settings.write_text("\n".join([f'"{self.log}" {{', "rotate 9", *directives, "}\n"]))
        settings.chmod(0o644)
        state = self.folder / "logrotate.state"
        subprocess.run([program, "--force", "--state", state, settings], check=True)

    def test_rows_are_numbered_on_and_lines_afresh(self):
        check = self.begin()
        self.append("2,12\n")
        self.rename()
        self.append("n,x\n3,1\n4,14\n")
        self.assert_ends_with(check, [1, 2, 4], rows=5)
        self.assertEqual([v["line"] for v in check.violations()], [3, 4, 3])

    def test_a_new_file_need_not_repeat_the_header(self):
        check = self.begin()
        self.rename()
        self.append("2,12\n3,1\n4,14\n")
        self.assert_ends_with(check, [1, 2, 4], rows=5)

    def test_a_new_header_may_order_the_columns_anew(self):
        check = self.begin()
        self.rename()
        self.append("x,n\n1,20\n13,3\n")
        self.assert_ends_with(check, [1, 3], rows=4)

    def test_the_old_file_is_read_until_the_writer_leaves_it(self):
        check = self.begin()
        old = self.rename()
        self.log.touch()
        self.append("2,12\n", old)
        check.until_row(2)
        self.append("3,13\n", old)
        self.append("n,x\n4,14\n")
        self.assert_ends_with(check, [1, 2, 3, 4], rows=5)

    def test_a_truncated_file_is_read_from_its_start(self):
        check = self.begin()
        os.truncate(self.log, 0)
        self.append("2,12\n")
        self.assert_ends_with(check, [1, 2], rows=3)

    def test_copytruncate_is_seen_though_the_file_has_grown_past_the_old_place(self):
        check = self.begin()
        with check.paused():
            self.append("2,12\n")
            self.copytruncate()
            self.append("n,x\n3,13\n4,1\n5,1\n6,1\n7,17\n")
        self.assert_ends_with(check, [1, 2, 3, 7], rows=8)

    def test_several_rotations_pass_unseen(self):
        check = self.begin()
        with check.paused():
            for row in (2, 3, 4):
                self.rename()
                self.append(f"n,x\n{row},1{row}\n")
        self.assert_ends_with(check, [1, 2, 3, 4], rows=5)

    def rotate_while_running(self, *directives):
        check = self.begin()
        for row in (2, 4, 6):
            self.append(f"{row},20\n")
            self.logrotate(*directives)
            self.append(f"{row + 1},20\n")
            check.until_row(row + 1)
        self.assertTrue((self.folder / "app.log.2.gz").exists())
        self.assert_ends_with(check, [1, 2, 3, 4, 5, 6, 7], rows=8)

    def test_logrotate_compresses(self):
        self.rotate_while_running("create", "compress")

    def test_logrotate_copies_truncates_and_compresses(self):
        self.rotate_while_running("copytruncate", "compress", "delaycompress")

    def rotate_while_down(self, *directives):
        self.assertEqual(self.begin("--checkpoint", "state").stop(), 1)
        for row in (2, 3, 4):
            self.append(f"{row},20\n")
            self.logrotate(*directives)
        self.append("5,20\n")
        self.assert_ends_with(self.follow(LOW, "--checkpoint", "state"), [2, 3, 4, 5], rows=6)

    def test_logrotate_compresses_while_vigil_is_down(self):
        self.rotate_while_down("create", "compress")

    def test_logrotate_copies_and_truncates_while_vigil_is_down(self):
        self.rotate_while_down("copytruncate", "compress")

    def test_a_file_that_went_while_vigil_was_down_earns_a_warning(self):
        self.assertEqual(self.begin("--checkpoint", "state").stop(), 1)
        self.log.unlink()
        self.append("n,x\n7,17\n8,1\n9,19\n")
        check = self.follow(LOW, "--checkpoint", "state")
        self.assert_ends_with(check, [2, 4], rows=5)
        self.assertRegex(check.errors(), "warning: .*app.log")
