"""Columns, the table, and uploads."""

import gzip
import json
import random

from support import LOW, TRACE, StudioTest, verdicts


def rows(studio, first, count, **members):
    return studio.call(
        "rows", **{"trace": studio.ids()[0], "from": first, "count": count, **members}
    )


def cells(table):
    return [row["cells"] for row in table["rows"]]


class Columns(StudioTest):
    def test_each_has_its_kind_range_and_common_values(self):
        content = 'time_ms;load %;up;state\n0;1,5;yes;a\\n\n5;;no;"say ""hi"""\n9;-2,25;yes;a\\n\n'
        studio = self.start(self.write("a.csv", content))
        (trace,) = studio.traces()
        self.assertEqual(
            [(c["name"], c["kind"], c["missing"], c["least"], c["most"]) for c in trace["columns"]],
            [
                ("time_ms", "int", 0, 0, 9),
                ("load %", "number", 1, -2.25, 1.5),
                ("up", "bool", 0, None, None),
                ("state", "string", 0, None, None),
            ],
        )
        self.assertEqual((trace["rows"], trace["clock"]["unit"]), (3, "ms"))
        self.assertEqual([v["count"] for v in trace["columns"][3]["common"]], [2, 1])
        self.assertEqual(verdicts(studio.check(trace["starter"])), [("holds", 0)])
        for column in trace["columns"]:
            self.assertTrue(column["common"])
            for value in column["common"]:
                text = f"formula P: always not ({column['spelling']} = {value['literal']});"
                self.assertEqual(verdicts(studio.check(text)), [("violated", value["count"])], text)

    def test_a_given_file_is_read_as_it_is_now(self):
        studio = self.start(self.write("a.csv", TRACE))
        self.assertEqual(rows(studio, 0, 9)["total"], 3)
        self.write("a.csv", "y\n1\n")
        self.assertEqual((rows(studio, 0, 9)["total"], cells(rows(studio, 0, 9))), (1, [["1"]]))
        (self.folder / "a.csv").unlink()
        self.assertIn("No such file", studio.traces()[0]["messages"][0]["text"])
        self.assertIn("No such file", rows(studio, 0, 9)["error"])
        self.assertIn("No such file", studio.check(LOW)["page"]["traces"][0]["error"])


class Table(StudioTest):
    def test_any_row_can_be_jumped_to(self):
        lines = "".join(f"{i},{i}.50\n" for i in range(30_000))
        studio = self.start(self.write("a.csv.gz", gzip.compress(f"t,x\n{lines}".encode())))
        self.assertIsNone(studio.traces()[0]["rows"])
        self.assertEqual(
            rows(studio, 29_999, 5),
            {
                "columns": ["t", "x"],
                "total": 30_000,
                "rows": [{"row": 29_999, "line": 30_001, "cells": ["29999", "29999.50"]}],
                "error": None,
            },
        )
        self.assertEqual(
            [r["row"] for r in rows(studio, 2000, 10**9)["rows"]], [*range(2000, 3000)]
        )
        self.assertEqual(rows(studio, 2**60, 5)["rows"], [])

    def test_it_shows_every_kind_of_trace(self):
        for content, columns, expected in [
            ('{"a":{"b":1},"c":[1,2]}\n{"a":{"b":2}}\n', ["a", "a.b", "c"], ['{"b":2}', "2", None]),
            ("level=info n=1\nlevel=warn n=2\n", ["level", "n"], ["warn", "2"]),
            ("x,y\n1,a\n2,é\n".encode("utf-16"), ["x", "y"], ["2", "é"]),
        ]:
            table = rows(self.start(self.write("trace", content)), 1, 1)
            self.assertEqual((table["columns"], cells(table)), (columns, [expected]))

    def test_the_specification_may_say_how_lines_are_split(self):
        text = "lines '(?<who>\\w+) took (?<x>\\d+) ms';\n" + LOW
        studio = self.start(self.write("a.log", "ann took 5 ms\nbob took 12 ms\n"))
        self.assertEqual(cells(rows(studio, 0, 9, text=text)), [["ann", "5"], ["bob", "12"]])

    def test_rows_keep_their_numbers_past_a_bad_one(self):
        studio = self.start(self.write("a.jsonl", '{"x":1}\n{"x":oops}\n{"x":3}\n'))
        table = rows(studio, 0, 9)
        self.assertRegex(table["error"], "^a.jsonl:2:")
        self.assertEqual([(r["row"], r["cells"]) for r in table["rows"]], [(0, ["1"]), (2, ["3"])])


class Uploads(StudioTest):
    def test_an_upload_of_several_pieces_is_listed_until_it_is_removed(self):
        studio = self.start(self.write("a.csv", TRACE))
        trace = studio.upload("a.csv", b"x,y\n" + (b"1," + b"y" * 97 + b"\n") * 45_000 + b"11,z\n")
        self.assertEqual((trace["name"], trace["origin"]), ("a.csv (2)", "upload"))
        self.assertEqual(studio.traces()[1], trace)
        checked = studio.check(LOW, traces=[trace["id"]])
        self.assertEqual(checked["page"]["traces"][0]["rows"], 45_001)
        for each in studio.ids():
            studio.call("remove", trace=each)
        self.assertEqual((studio.traces(), self.kept_files()), ([], []))
        self.assertTrue((self.folder / "a.csv").exists())

    def test_each_upload_and_all_together_have_a_limit(self):
        studio = self.start("--max-upload", "1K")
        full = b"x\n" + b"1\n" * 511
        refused = self.refusal(413, studio.upload, "big.csv", full + b"1")
        self.assertRegex(refused.message, "^big.csv is more than 1 KB; .* --max-upload$")
        understated = studio.call("upload/begin", name="a.csv", bytes=1)["trace"]
        self.refusal(400, studio.send, f"upload/piece?trace={understated}&at=1", b"1")
        self.refusal(413, studio.send, f"upload/piece?trace={understated}&at=0", full + b"1")
        self.assertEqual(self.kept_files(), [])
        ids = [studio.upload("a.csv", full)["id"] for _ in range(4)]
        self.assertIn("more than 4 KB", self.refusal(413, studio.upload, "a.csv", b"x\n").message)
        studio.call("remove", trace=ids[0])
        studio.upload("a.csv", full)

    def test_an_archive_counts_for_what_it_unpacks_to(self):
        studio = self.start("--max-upload", "64K")
        packed = gzip.compress(b"x\n" + b"1\n" * 40_000)
        for content in [packed, gzip.compress(packed), gzip.compress(gzip.compress(packed))]:
            refused = self.refusal(413, studio.upload, "a.gz", content)
            self.assertIn("a.gz unpacks to more than 64 KB", refused.message)
        self.assertEqual(self.kept_files(), [])
        self.assertEqual(studio.upload("a.gz", gzip.compress(TRACE.encode()))["rows"], 3)

    def test_a_bad_file_gives_its_error_under_its_own_name(self):
        studio = self.start()
        for name, content in [
            ("noise.bin", random.Random(1).randbytes(5000)),
            ("cut.gz", gzip.compress(TRACE.encode())[:-12]),
            ('"<b>.json', b'[{"x": 1}, {"x": \xff\xfe'),
        ]:
            trace = studio.upload(name, content)
            errors = [m["text"] for m in trace["messages"] if m["level"] == "error"]
            self.assertTrue(errors[0].startswith(name + ":"), errors)
            checked = studio.check(LOW, traces=[trace["id"]])
            self.assertTrue(checked["page"]["traces"][0]["error"].startswith(name + ":"))
            self.assertNotIn("vigil-studio-", json.dumps([trace, checked]))
        self.assertEqual(studio.upload("empty.csv", b"")["columns"], [])

    def test_bytes_that_are_not_utf8_never_reach_the_page(self):
        content = b"x,n\xff\n11,\xc3\xa9\n12,\xff\x1b\n13,ok\n"
        studio = self.start("--encoding", "utf-8", self.write("a\udcff.csv", content))
        self.assertEqual(studio.traces()[0]["name"], "a\\xff.csv")
        self.assertEqual(rows(studio, 0, 9)["total"], 3)
        self.assertEqual(verdicts(studio.check(LOW)), [("violated", 3)])
