"""Rows and headers that a whole file would explain by what follows them."""

from support import LOW, Case

SKIP = "--skip-bad-rows"
TIMED = 'formula Soon: always (e == "ask" -> eventually[0,1s] e == "answer");\n'


class TornRows(Case):
    def assert_torn(self, start, torn, row, rows_before=1):
        """The first row after it needs no other to be read, and a later run agrees."""
        self.append(start + torn + row)
        flags = (SKIP, "--checkpoint", "state")
        check = self.follow(LOW, *flags)
        self.assert_ends_with(check, [rows_before + 1], rows=rows_before + 1)
        self.assertRegex(check.errors(), r"never closed.*\(skipped\)")
        self.append(row)
        check = self.follow(LOW, *flags)
        self.assert_ends_with(check, [rows_before + 2], rows=rows_before + 2)

    def test_quote(self):
        self.assert_torn("t,x,n\n1,1,a\n", '2,1,"ab\n', "3,55,a\n")

    def test_quote_far_into_a_file(self):
        self.assert_torn("t,n,x\n" + "1,a,1\n" * 30_000, '2,"ab\n', "3,a,55\n", 30_000)

    def test_quote_in_the_first_row(self):
        self.assert_torn("t,x,n\n", '2,1,"ab\n', "3,55,a\n", 0)

    def test_object(self):
        self.assert_torn('{"x":1}\n', '{"x":\n', '{"x":55}\n')

    def test_object_in_the_first_row(self):
        self.assert_torn("", '{"x":\n', '{"x":55}\n', 0)

    def test_comment(self):
        self.assert_torn('{"x":1}\n', "/*.log: no such file\n", '{"x":55}\n')

    def test_string(self):
        self.append('{"x":1,"n":"ab\n{"x":55}\n{"x":1,"n":"ab\n{"x":55}\n')
        self.assert_ends_with(self.follow(LOW, SKIP), [1, 3], rows=2)

    def test_it_ends_the_check_unless_bad_rows_are_skipped(self):
        check = self.follow(LOW, trace="-")
        check.feed('t,x,n\n1,1,a\n2,1,"ab\n3,55,a\n')
        check.until_said("<stdin>:3: a quote is never closed")
        self.assertEqual(check.wait(), 2, check)

    def test_no_deadline_passes_for_want_of_the_rows_within(self):
        spec = TIMED.replace("1s", "200ms") + LOW
        self.append('time_s,x,e\n0,1,ask\n0,1,"an\n0.1,55,answer\n')
        check = self.follow(spec, SKIP, "--clock", "wall")
        self.assert_ends_with(check, [2], rows=2)

    def test_prose_waits_for_its_quote_with_a_warning(self):
        self.append('t,x,n\n1,1,a\n2,55,"ab\nso, then, this\n')
        check = self.follow(LOW)
        check.until_said("app.log:3: nothing more is checked until a quote is closed")
        self.append('end"\n')
        self.assert_ends_with(check, [1], rows=2)

    def test_a_closed_cell_is_text_whatever_it_holds(self):
        self.append('t,x,n\n1,1,"a\n2,55,b\n"\n3,55,c\n')
        self.assert_ends_with(self.follow(LOW, SKIP), [1], rows=2)


class Banners(Case):
    def assert_skipped(self, banner, *flags):
        self.append(banner)
        check = self.follow(TIMED, SKIP, *flags)
        check.until_said("app.log:1: the row has no time")
        self.append('{"time_s":0,"e":"ask"}\n{"time_s":5,"e":"answer"}\n')
        self.assert_ends_with(check, [1], rows=2)

    def test_bounds_with_units_wait_for_a_clock(self):
        self.assert_skipped('{"e":"starting"}\n')

    def test_the_wall_clock_waits_for_a_field(self):
        self.assert_skipped('{"msg":"starting"}\n', "--clock", "wall")

    def test_a_log_with_no_clock_is_still_refused(self):
        self.append('{"e":"ask"}\n' * 101)
        check = self.finish(TIMED, "app.log", "--follow", SKIP, status=2)
        self.assertIn("no field has a clock's usual name", check.errors())

    def test_a_log_that_needs_no_clock_loses_no_row(self):
        self.append('{"e":"ask"}\n')
        check = self.follow(TIMED.replace("1s", "50ms"), SKIP, "--clock", "wall")
        self.assert_ends_with(check, [0], rows=1)


class Headers(Case):
    def follow_into(self, first, later, *flags):
        self.append(first)
        check = self.follow(LOW, *flags)
        check.until_row(0)
        self.rename()
        self.append(later)
        return check

    def test_a_bad_first_row_holds_up_no_other(self):
        self.append("t,x\noops\n2,55\n")
        self.assert_ends_with(self.follow(LOW, SKIP), [1], rows=1)

    def test_a_later_file_that_does_not_fit_is_refused_at_once(self):
        check = self.follow_into("t,x\n1,55\n", "2,55,a\n")
        check.until_said("app.log:1: the row has 3 cells")
        self.assertEqual(check.wait(), 2, check)

    def test_a_column_that_is_lost_earns_a_warning(self):
        check = self.follow_into("t,x\n1,55\n", "t,y\n2,55\n")
        check.until_said(
            "warning: app.log: line 1 is taken for a new header, with 't', 'y'; "
            "so from here on, no row has 'x'"
        )

    def test_any_other_change_earns_a_note(self):
        check = self.follow_into("t,x\n1,55\n", "x,t\n55,2\n")
        self.assert_ends_with(check, [0, 1], rows=2)
        self.assertIn("note: app.log: line 1 is taken for a new header", check.errors())


class Advice(Case):
    def test_a_step_back_is_not_met_with_a_flag_that_is_refused(self):
        self.append("time_s,e\n5,a\n1,a\n")
        for flags, advice in [((), "--reorder D"), (("--reorder", "1s"), SKIP)]:
            errors = self.finish(TIMED, "app.log", "--follow", *flags, status=2).errors()
            self.assertIn(advice, errors)
            self.assertNotIn("--sort", errors)
            self.assertIn("--sort", self.finish(TIMED, "app.log", *flags, status=2).errors())
