"""Against real Prometheus servers on loopback, which scrape nothing and hold backfilled samples."""

import json
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import check, free_port, read, wait_until

T = int(time.time()) // 7200 * 7200 - 4 * 3600
PASSWORD = "open sesame"
PASSWORD_HASH = "$2b$04$Y/kYMZ/0iLqVlAO8Q2qKTOcR7.jtJP7CHtMhS/KKGVOnIgyqtMzeq"

# A sample for each 10 s from T. None is a gap.
SERIES = {
    'cpu{job="api",instance="a"}': [1, 2, 3],
    'cpu{job="api",instance="b"}': [4, None, 6],
    'cpu{job="db",instance="c"}': [7, 8.5, "NaN"],
    'mem{job="api",instance="a"}': [10, None, 30],
    'mem{job="api",instance="b"}': [40, 50, 60],
    'quota{job="api"}': [100, 100, 100],
    'quota{job="web"}': [200, None, None],
    'odd{time="noon",value="high",code="a&b=\\"c\\""}': [1],
    'mixed{job="api"}': [1, 1],
    'mixed{job="api",zone="north"}': [2, None],
    'other{job="api",zone="north"}': [5, 5],
}


def setUpModule():
    global folder, plain, guarded
    temporary = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(temporary.cleanup)
    folder = Path(temporary.name)

    lines = [
        f"{series} {value} {T + 10 * i}\n"
        for series, values in SERIES.items()
        for i, value in enumerate(values)
        if value is not None
    ]
    (folder / "samples").write_text("".join(lines) + "# EOF\n")
    tool("promtool tsdb create-blocks-from openmetrics samples plain")
    for name in ("server", "client"):
        tool(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
            f" -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
            f" -keyout {name}.key -out {name}.crt"
        )
    tls = {
        "cert_file": "server.crt",
        "key_file": "server.key",
        "client_auth_type": "RequireAndVerifyClientCert",
        "client_ca_file": "client.crt",
    }
    web = {"tls_server_config": tls, "basic_auth_users": {"reader": PASSWORD_HASH}}
    (folder / "web.yml").write_text(json.dumps(web))
    (folder / "empty.yml").write_text("{}")

    plain = "http://" + start("plain", "--query.lookback-delta=5s")
    flags = ["--web.config.file=web.yml", "--web.route-prefix=/under", "--query.max-samples=100"]
    guarded = "https://" + start("guarded", *flags) + "/under/"
    for name in ("plain", "guarded"):
        wait_until(lambda log=folder / f"{name}.log": "Server is ready" in log.read_text())


def tool(command):
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def start(name, *flags):
    address = f"127.0.0.1:{free_port()}"
    command = ["prometheus", "--config.file=empty.yml", f"--storage.tsdb.path={name}"]
    with open(folder / f"{name}.log", "w") as log:
        server = subprocess.Popen(
            [*command, f"--web.listen-address={address}", *flags], cwd=folder, stderr=log
        )
    unittest.addModuleCleanup(server.wait)
    unittest.addModuleCleanup(server.kill)
    return address


def since_start(rows):
    return [[row[0] - T, *row[1:]] for row in rows]


class Rows(unittest.TestCase):
    def test_queries_join_on_time_and_labels_and_a_gap_is_missing(self):
        got = read(plain, ["cpu=cpu", "mem = mem"], ["instance", "cpu", "mem"], T, T + 30)
        expected = [
            [0, "a", 1, 10],
            [0, "b", 4, 40],
            [0, "c", 7, None],
            [10, "a", 2, None],
            [10, "b", None, 50],
            [10, "c", 8.5, None],
            [20, "a", 3, 30],
            [20, "b", 6, 60],
            [20, "c", None, None],
            [30, None, None, None],
        ]
        self.assertEqual(since_start(got.rows), expected)
        self.assertIn("a row with only its time", got.notices)

    def test_a_series_with_fewer_labels_joins_each_row_that_agrees_or_has_its_own(self):
        queries = ["all=sum(cpu)", "quota=quota", "cpu=cpu"]
        got = read(plain, queries, ["job", "instance", "cpu", "quota", "all"], T, T)
        expected = [
            [0, "api", "a", 1, 100, 12],
            [0, "api", "b", 4, 100, 12],
            [0, "db", "c", 7, None, 12],
            [0, "web", None, None, 200, 12],
        ]
        self.assertEqual(since_start(got.rows), expected)

    def test_a_gap_is_not_filled_from_another_series_even_after_a_restart(self):
        expected = [[0, None, 1, None], [0, "north", 2, 5]]
        expected += [[10, None, 1, None], [10, "north", None, 5]]
        for more in ({}, {"batch_rows": 2, "restart": True}):
            got = read(plain, ["m=mixed", "o=other"], ["zone", "m", "o"], T, T + 10, **more)
            self.assertEqual(since_start(got.rows), expected)

    def test_queries_that_never_share_a_row_earn_a_warning(self):
        got = read(plain, ['a=cpu{job="db"}', "b=mem"], ["a", "b"], T, T)
        self.assertEqual(len(got.rows), 3)
        self.assertIn("no row has both 'a' and 'b'", got.notices)

    def test_series_that_only_a_further_label_keeps_apart_earn_one_warning(self):
        relabelled = 'label_replace(quota, "team", "t", "job", "api")'
        for queries, complaint in [
            (["a=sum by (job) (cpu)", "b=sum by (instance) (cpu)"], "'b' {instance=\"a\"} do not"),
            (["a=cpu", f'b={relabelled} or sum by (job) (cpu{{job="db"}})'], 'team="t"} do not'),
            (["a=other", "b=mixed"], "'b' {job=\"api\"} do not"),
        ]:
            notices = read(plain, queries, ["a", "b"], T, T + 20).notices
            self.assertIn(complaint, notices)
            self.assertEqual(notices.count("give them the same labels"), 1, notices)

    def test_a_gap_or_a_series_with_no_counterpart_earns_no_warning(self):
        queries = ["cpu=cpu", "mem=mem", "quota=quota", "all=sum(cpu)"]
        got = read(plain, queries, ["cpu"], T, T + 20)
        self.assertEqual(len(got.rows), 10)
        self.assertNotIn("labels", got.notices)

    def test_an_equals_sign_of_promql_names_no_query(self):
        for query in ('cpu{instance="b"}', "cpu == 4", "cpu==4", 'cpu{instance=~"b"}>=4'):
            self.assertEqual(read(plain, [query], ["value"], T, T).rows, [[T, 4]], query)

    def test_a_label_whose_name_is_taken_is_qualified(self):
        fields = ["time", "value", "labels.time", "labels.value", "code"]
        got = read(plain, ["odd"], fields, T, T)
        self.assertEqual(got.rows, [[T, T, 1, "noon", "high", 'a&b="c"']])
        self.assertIn("the label 'value' is the field 'labels.value'", got.notices)

    def test_series_that_differ_only_in_their_metric_are_refused(self):
        got = read(plain, ['{__name__=~"cpu|mem"}'], ["value"], T, T)
        self.assertIn("'cpu' and 'mem' both have the labels {instance=\"a\"", got.error)

    def test_numbers_of_any_size_stay_numbers(self):
        got = read(plain, ["a=1e20", "b=2^53+2", "c=-1e-9"], ["a", "b", "c"], T, T)
        self.assertEqual(got.rows, [[T, 1e20, 2**53 + 2, -1e-9]])

    def test_a_query_that_matches_nothing_earns_a_warning(self):
        got = read(plain, ["x=nothing"], ["x"], T, T + 10)
        self.assertEqual(since_start(got.rows), [[0, None], [10, None]])
        self.assertIn("query 'x' matches no series", got.notices)

    def test_a_field_that_nothing_gives_is_an_error_that_lists_the_others(self):
        got = read(plain, ["cpu=cpu"], ["jobs"], T, T)
        self.assertIn("field 'jobs'; the fields are 'cpu', 'time', 'instance', 'job'", got.error)

    def test_a_long_range_has_each_step_once(self):
        got = read(plain, ["time()"], ["value"], T - 30030, T, "1.001")
        times = [(1000 * (T - 30030) + 1001 * i) / 1000 for i in range(30001)]
        self.assertTrue(got.rows == [[t, t] for t in times], got.error)

    def test_a_mark_resumes_after_any_row(self):
        arguments = (plain, ["cpu=cpu", "q=quota"], ["job", "instance", "cpu", "q"], T - 10, T + 30)
        whole = read(*arguments)
        self.assertEqual(whole.lines, list(range(1, 12)))
        for rows in (1, 2, 5):
            parts = read(*arguments, batch_rows=rows, restart=True)
            self.assertEqual((parts.rows, parts.lines), (whole.rows, whole.lines))

    def test_a_mark_of_something_else_is_refused(self):
        (mark,) = read(plain, ["a=cpu"], ["a"], T, T).marks
        for queries, step, change, complaint in [
            (["a=mem"], "10", {}, "other queries: --query 'a=cpu'"),
            (["a=cpu", "b=mem"], "10", {}, "other queries"),
            (["a=cpu"], "5", {}, "with --step 10s, not 5s"),
            (["a=cpu"], "10", {"version": 2}, "later version"),
            (["a=cpu"], "10", {"kind": "log"}, "not made with --prometheus"),
            (["a=cpu"], "10", {"next_ms": "soon"}, "is damaged"),
        ]:
            got = read(plain, queries, ["a"], T, T + 20, step, mark=mark | change)
            self.assertIn(complaint, got.error)

    def test_a_mark_from_another_url_earns_a_note(self):
        (mark,) = read(plain, ["a=cpu"], ["a"], T, T).marks
        arguments = (["a=cpu"], ["a"], T, T + 10)
        self.assertNotIn("another URL", read(plain + "/", *arguments, mark=mark).notices)
        got = read(plain.replace("127.0.0.1", "localhost"), *arguments, mark=mark)
        self.assertIn(f"came from another URL, <{plain}>", got.notices)
        self.assertEqual(got.lines, [4, 5])

    def test_the_servers_errors_come_with_the_querys_name(self):
        got = read(plain, ["good=cpu", "bad=sum("], [], T, T)
        self.assertRegex(got.error, "query 'bad' from .*: bad_data: .*parse error")
        got = read(plain, ["x=cpu + on (job) mem"], [], T, T)
        self.assertRegex(got.error, "query 'x' from .*: execution: found duplicate series")
        self.assertIn("HTTP 404", read(plain + "/elsewhere", ["cpu"], [], T, T).error)


class Guarded(unittest.TestCase):
    def read(self, end=T, url=None, **changes):
        env = {
            "CA_FILE": folder / "server.crt",
            "CERT_FILE": folder / "client.crt",
            "KEY_FILE": folder / "client.key",
            "USER": "reader",
            "PASSWORD": PASSWORD,
        }
        got = read(url or guarded, ["time()"], ["value"], T, end, env=env | changes)
        self.assertNotIn("sesame", got.text)
        return got

    def test_tls_and_a_password_under_a_prefix(self):
        self.assertEqual(self.read().rows, [[T, T]])

    def test_a_certificate_that_is_not_trusted_is_refused(self):
        for authority in ("", folder / "client.crt"):
            self.assertIn("certificate is not trusted", self.read(CA_FILE=authority).error)

    def test_a_certificate_for_another_name_is_refused(self):
        url = guarded.replace("127.0.0.1", "localhost")
        self.assertIn("certificate is not trusted", self.read(url=url).error)

    def test_credentials_that_are_absent_or_wrong_are_named(self):
        self.assertIn("HTTP 401, and wants credentials", self.read(USER="", PASSWORD="").error)
        self.assertIn("refuses the credentials", self.read(PASSWORD="shut sesame").error)
        self.assertIn("the request failed", self.read(CERT_FILE="", KEY_FILE="").error)

    def test_a_piece_with_too_many_samples_is_halved(self):
        got = self.read(T + 10_000)
        self.assertEqual(got.rows, [[t, t] for t in range(T, T + 10_001, 10)], got.error)


class Command(unittest.TestCase):
    def outcome(self, formula, *flags):
        done = check(plain, formula, "--format", "json", "--step", 10, *flags)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        (trace,) = json.loads(done.stdout)["traces"]
        return trace["rows"], trace["properties"][0]["violations"]

    def test_labels_are_keys_and_bounds_are_in_seconds_or_units(self):
        flags = ["--query", "cpu", "--from", T, "--range", "20s"]
        for bound, violations in (("10", 1), ("10s", 1), ("20", 0), ("1min", 0)):
            formula = f"always (value == 1 -> eventually[0, {bound}] value > 2)"
            spec = f"formula F per instance: {formula};"
            self.assertEqual(self.outcome(spec, *flags), (8, violations), bound)

    def test_a_sample_can_be_required(self):
        flags = ["--query", 'mem{instance="a"}', "--from", T, "--to", T + 20]
        self.assertEqual(self.outcome("always has(value)", *flags), (3, 1))
        self.assertEqual(self.outcome("always not (value == 0)", *flags), (3, 0))

    def test_with_a_key_a_sample_is_required_by_a_query_that_is_always_there(self):
        spec = "formula F per instance: always has(m);"
        flags = ["--query", 'm=mem{instance="a"}', "--from", T, "--to", T + 20]
        self.assertEqual(self.outcome(spec, *flags), (3, 0))
        self.assertEqual(self.outcome(spec, *flags, "--query", 'up=cpu{instance="a"}'), (3, 1))

    def test_a_property_that_mingles_series_earns_one_warning(self):
        recovers = "always (value > 3 -> eventually[0, 10s] value <= 3)"
        flags = ["--query", "cpu", "--step", 10, "--from", T, "--to", T + 20]
        for spec, more, labels in [
            (recovers, [], ["'instance', 'job'"]),
            (recovers, ["--checkpoint", folder / "mingled"], ["'instance', 'job'"]),
            ("always (value >= prev(value))", [], ["'instance', 'job'"]),
            ("field value hold; always (value < 9)", [], ["'instance', 'job'"]),
            (f"per job: {recovers}", [], ["'instance'"]),
            (f"per instance: {recovers}", [], []),
            (f"per instance: {recovers}", ["--checkpoint", folder / "apart"], []),
            (f"per job: {recovers}", ["--where", 'instance != "a"'], []),
            ("always (value < 9)", [], []),
            ("always (value < 9)", ["--checkpoint", folder / "local"], []),
        ]:
            done = check(plain, spec, *flags, *more)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            found = re.findall("series that differ in (.*) are one sequence", done.stderr)
            self.assertEqual(found, labels, (spec, more))

    def test_infinity_is_a_number(self):
        flags = ["--query", "a=1/0", "--query", "b=-1/0", "--from", T, "--to", T]
        self.assertEqual(self.outcome("always (a > 1e300 and b < -1e300)", *flags), (1, 0))

    def test_where_chooses_rows(self):
        flags = ["--query", "cpu", "--from", T, "--to", T + 20, "--where", 'job == "api"']
        self.assertEqual(self.outcome("always value < 5", *flags), (5, 1))

    def test_the_ways_to_give_a_range(self):
        date = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(T))
        for flags, formula, rows in [
            ([], "value > 0", 361),
            (["--range", "1min"], "value > 0", 7),
            (["--from", "now-2min", "--to", "now-1min"], "value > 0", 7),
            (["--from", "now-1h2m", "--to", "now-61m"], "value > 0", 7),
            (["--range", "1m30s"], "value > 0", 10),
            (["--from", date, "--to", 1000 * (T + 20)], f"value >= {T}", 3),
            (["--to", T, "--range", "25s"], f"value >= {T - 20} and value <= {T}", 3),
        ]:
            got = self.outcome(f"always ({formula})", "--query", "time()", *flags)
            self.assertEqual(got, (rows, 0), flags)

    def test_a_step_may_be_written_as_prometheus_does(self):
        done = check(
            plain, "always value > 0", "--query", "time()", "--step", "1m", "--range", "1w"
        )
        self.assertIn("in steps of 1min", done.stderr)
        self.assertRegex(done.stdout, "holds on 10,?081 rows")

    def test_a_poll_goes_from_the_past_into_the_present(self):
        start = int(time.time() * 1000) - 1000
        flags = ["--query", "time()", "--from", start, "--range", "1.5s", "--step", "100ms"]
        done = check(plain, "always value < 0", *flags, "--follow", "--all", env={"DELAY": 0})
        times = [round(float(json.loads(line)["time"]) * 1000) for line in done.stdout.splitlines()]
        self.assertEqual(times, list(range(start, start + 1501, 100)), done.stderr)

    def test_a_checkpoint_has_each_run_check_what_is_new(self):
        flags = ["--query", "cpu", "--from", T, "--checkpoint", folder / "saved", "--all"]
        lines = []
        for end in (T, T + 10, T + 10, T + 20):
            done = check(plain, "always value < 4", "--step", 10, "--to", end, *flags)
            lines.append([json.loads(line)["line"] for line in done.stdout.splitlines()])
        self.assertEqual(lines, [[2, 3], [5], [], [7, 8]])

    def test_a_field_that_nothing_gives_is_still_an_error_when_no_step_is_due(self):
        flags = ["--query", "cpu=cpu", "--query", "mem=mem", "--from", T, "--to", T]
        for _ in range(2):
            done = check(plain, "always not (cpus > 3)", *flags, "--checkpoint", folder / "typo")
            self.assertEqual(done.returncode, 2)
            self.assertIn("no query or label gives the field 'cpus'", done.stderr)
            self.assertNotIn("no row has both", done.stderr)
        self.assertIn("no step is due", done.stderr)

    def test_a_wrong_call_is_refused(self):
        query = ["--query", "cpu"]
        for url, flags, complaint in [
            (plain.replace("//", "//reader:sesame@"), query, "must have no credentials"),
            (plain + "?token=sesame", query, "must have no '?'"),
            (plain.replace("http", "ftp"), query, "needs an http or https URL"),
            (plain, [], "needs a --query"),
            (plain, [*query, "--query", "m=mem"], "each of several queries needs a name"),
            (plain, ["--query", "a=cpu", "--query", "a=mem"], "two queries are named 'a'"),
            (plain, ["--query", "time=cpu"], "cannot be named 'time'"),
            (plain, [*query, "--step", "0"], "--step 0: give a whole number of milliseconds"),
            (plain, [*query, "--from", T, "--to", T - 1], "is later than --to"),
            (plain, [*query, "--from", T, "--to", T, "--range", 1], "at most two of"),
            (plain, [*query, "--from", "2h"], "write now-2h"),
            (plain, [*query, "--from", "5m"], "write now-5m"),
            (plain, [*query, "--from", 20231114, "--range", "1h"], "is no epoch"),
            (plain, [*query, "--to", 2023], "is no epoch"),
            (plain, [*query, "--step", "1m30"], "--step needs a length such as"),
            (plain, [*query, "--from", "2099-01-01"], "is too late"),
        ]:
            done = check(url, "always value < 5", *flags)
            self.assertEqual(done.returncode, 2, flags)
            self.assertIn(complaint, done.stderr)
            self.assertNotIn("sesame", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
