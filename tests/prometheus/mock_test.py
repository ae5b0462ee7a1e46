"""Against a mock on loopback, for a server that is down, slow or odd."""

import html
import json
import signal
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, quote_plus

from support import PATIENCE, check, check_command, environment, read, wait_until

T = 1_700_000_000


def matrix(series, **more):
    data = {"resultType": "matrix", "result": series}
    return 200, json.dumps({"status": "success", "data": data} | more)


def failure(status, kind, message):
    return status, json.dumps({"status": "error", "errorType": kind, "error": message})


def ones(times, **more):
    return matrix([{"metric": {}, "values": [[t / 1000, "1"] for t in times]}], **more)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        start, end = (round(float(form[key]) * 1000) for key in ("start", "end"))
        times = range(start, end + 1, int(form["step"].removesuffix("ms")))
        self.server.asked.append(times)
        self.server.credentials.append(self.headers["Authorization"])
        status, body, *headers = self.server.answer(times)
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Case(unittest.TestCase):
    def setUp(self):
        """The mock holds its port, but refuses connections until it serves."""
        self.mock = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.mock.socket.bind(("127.0.0.1", 0))
        self.mock.asked, self.mock.credentials = [], []
        self.addCleanup(self.mock.server_close)
        self.url = f"http://127.0.0.1:{self.mock.socket.getsockname()[1]}"
        self.released = threading.Event()
        self.addCleanup(self.released.set)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def serve(self, answer):
        self.mock.answer = answer
        if not self.mock.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
            self.mock.server_activate()
            threading.Thread(target=self.mock.serve_forever, args=[0.01], daemon=True).start()
            self.addCleanup(self.mock.shutdown)

    def hang(self, times):
        self.released.wait(PATIENCE)
        return ones(times)


class Once(Case):
    def read(self, steps=1, **env):
        return read(self.url, ["x=up"], ["x"], T, T + steps - 1, "1", env)

    def test_a_server_that_is_down(self):
        self.assertIn("cannot reach the server", self.read().error)

    def test_a_server_that_is_slow(self):
        self.serve(self.hang)
        self.assertRegex(self.read(TIMEOUT="100ms").error, "too slow .*TIMEOUT is 100ms")

    def test_replies_that_are_not_samples(self):
        good = ones([1000 * T])[1]
        for reply, complaint in [
            ((200, "<html>Sign in</html>"), "HTTP 200 and a web page, which is not a reply"),
            ((502, ""), "HTTP 502 and an empty body"),
            ((503, "Service Unavailable\n"), "HTTP 503 and 'Service Unavailable'"),
            ((500, good), "HTTP 500"),
            ((200, good[:-5]), "not a reply of Prometheus's"),
            ((200, good, ("Content-Length", 9999)), "the request failed"),
            ((200, good.replace("matrix", "vector")), "not a reply of Prometheus's"),
            ((200, good.replace('"1"', '"one"')), "not a reply of Prometheus's"),
            (ones([1000 * T + 1]), "not a time that was asked for"),
            (ones([1000 * T + 1000]), "not a time that was asked for"),
            (failure(503, "timeout", "too\x1blong"), r"timeout: too\x1blong"),
            (failure(422, "execution", "too many samples"), "execution: too many samples"),
            ((200, " " * (65 << 20)), "the reply is over 64 MiB"),
        ]:
            self.serve(lambda _, reply=reply: reply)
            got = self.read()
            self.assertIn(complaint, got.error)
            self.assertIn("query 'x' from 2023-11-14T22:13:20Z", got.error)
            self.assertEqual(got.rows, [])

    def test_the_rows_before_a_fault_are_handed_over(self):
        self.serve(lambda times: ones(times) if times[0] == 1000 * T else (503, ""))
        got = self.read(5000)
        self.assertEqual(got.rows, [[t / 1000, 1] for t in self.mock.asked[0]])
        self.assertIn("HTTP 503", got.error)

    def test_pieces_keep_to_the_limit_and_warnings_are_passed_on_once(self):
        self.serve(lambda times: ones(times, warnings=["a store is away"], infos=["no counter"]))
        got = self.read(15_000)
        self.assertEqual(max(map(len, self.mock.asked)), 11_000)
        self.assertEqual(got.notices.count("query 'x': the server warns: a store is away"), 1)
        self.assertEqual(got.notices.count("query 'x': the server says: no counter"), 1)

    def test_a_native_histogram_is_missing_with_a_warning(self):
        self.serve(lambda _: matrix([{"metric": {}, "histograms": [[T, {"count": "1"}]]}]))
        got = self.read()
        self.assertEqual(got.rows, [[T, None]])
        self.assertIn("use histogram_count", got.notices)

    def test_a_tokens_file_is_read_for_each_request(self):
        path = self.folder / "token"
        path.write_text("first\n")
        self.serve(lambda times: path.write_text("second") and ones(times))
        self.read(100, TOKEN_FILE=path)
        self.assertEqual(self.mock.credentials, ["Bearer first", "Bearer second"])

    def test_credentials_that_a_server_echoes_are_not_shown(self):
        self.serve(lambda _: (500, "got " + self.mock.credentials[-1]))
        self.assertIn("'got Bearer ***'", self.read(TOKEN="sesame").error)
        self.assertIn("'got Basic ***'", self.read(USER="reader", PASSWORD="sesame").error)

    def test_credentials_that_a_server_escapes_are_not_shown(self):
        password = 'ses/a"m\\e é&=='
        for spelling in [
            json.dumps(password)[1:-1].replace("/", "\\/"),
            json.dumps(json.dumps(password)[1:-1])[1:-1],
            quote_plus(password),
            html.escape(password).replace("/", "&#x2F;"),
        ]:
            body = f"got {spelling}, not session"
            self.serve(lambda _, body=body: (500, body, ("Content-Length", len(body.encode()))))
            got = self.read(USER="reader", PASSWORD=password)
            self.assertIn("'got ***, not session'", got.error)
        self.serve(lambda _: (500, "." * 115 + r"open\/sesame and more"))
        self.assertIn(".*** a...", self.read(TOKEN="open/sesame").error)

    def test_a_redirect_is_not_followed(self):
        self.serve(lambda _: (307, "", ("Location", self.url + "/new?key=sesame")))
        got = self.read(TOKEN="sesame")
        self.assertIn(f"a redirect to {self.url}/new, which is not followed", got.error)
        self.assertEqual(len(self.mock.asked), 1)

    def test_settings_that_make_no_sense_are_refused(self):
        for env, complaint in [
            ({"TOKEN": "open\r\nsesame"}, "must hold one token"),
            ({"TOKEN": "sesame", "USER": "reader"}, "set only one of"),
            ({"PASSWORD": "sesame"}, "needs VIGIL_PROMETHEUS_USER"),
            ({"TOKEN_FILE": self.folder / "sesame"}, "cannot read the file"),
            ({"TIMEOUT": "soon"}, "not a length"),
        ]:
            got = self.read(**env)
            self.assertIn(complaint, got.error)
            self.assertNotIn("sesame", got.text)


class Following(Case):
    """Each row is a violation, so the output shows which steps were read."""

    def follow(self, *flags, formula="always x == 0", step="50ms", spec=None, **env):
        flags = ["--query", "x=up", "--step", step, "--follow", "--all", *flags]
        command = check_command(self.url, formula, *flags)
        if spec:
            command[2:4] = [spec]
        with open(self.folder / "out", "a") as out, open(self.folder / "err", "a") as err:
            process = subprocess.Popen(
                command,
                env=environment({"DELAY": "100ms"} | env),
                stdout=out,
                stderr=err,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def said(self):
        return (self.folder / "err").read_text()

    def times(self):
        lines = (self.folder / "out").read_text().split("\n")[:-1]
        return [round(float(json.loads(line)["time"]) * 1000) for line in lines]

    def await_rows(self):
        """Until the poll has caught up with the present."""
        now = time.time() * 1000
        wait_until(lambda: max(self.times(), default=0) > now)

    def stop(self, process):
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE / 2), 1, self.said())

    def assert_each_step_once(self, times):
        self.assertEqual(times, list(range(times[0], times[-1] + 1, 50)))

    def test_a_poll_keeps_to_the_grid_and_behind_the_present(self):
        lags = []
        self.serve(lambda times: lags.append(time.time() * 1000 - times[-1]) or ones(times))
        process = self.follow()
        self.await_rows()
        self.await_rows()
        self.stop(process)
        self.assert_each_step_once(self.times())
        self.assertEqual(self.times()[0] % 50, 0)
        self.assertGreaterEqual(min(lags), 100)

    def test_each_outage_is_reported_once_and_loses_no_step(self):
        process = self.follow(TIMEOUT="1s")
        wait_until(lambda: "cannot reach the server" in self.said())
        self.serve(ones)
        self.await_rows()
        for answer, tries, complaint in [
            (lambda _: failure(500, "internal", "the disk is full"), 2, "the disk is full"),
            (self.hang, 1, "too slow"),
        ]:
            self.serve(answer)
            enough = len(self.mock.asked) + tries
            wait_until(lambda n=enough, c=complaint: len(self.mock.asked) >= n and c in self.said())
            self.serve(ones)
            self.await_rows()
        self.stop(process)
        self.assert_each_step_once(self.times())
        self.assertEqual(self.said().count("the disk is full; trying again"), 1)
        self.assertGreaterEqual(self.said().count("the server answers again"), 3)

    def test_no_deadline_passes_in_an_outage(self):
        self.serve(ones)
        formula = "always (x == 1 -> eventually[50ms, 100ms] x == 1)"
        process = self.follow("--clock", "wall", formula=formula)
        wait_until(lambda: len(self.mock.asked) >= 3)
        self.serve(lambda _: (503, ""))
        wait_until(lambda: "HTTP 503" in self.said())
        self.serve(ones)
        wait_until(lambda: "answers again" in self.said())
        self.assertEqual(self.times(), [])
        self.serve(lambda _: matrix([]))
        wait_until(self.times)
        self.stop(process)

    def test_a_signal_ends_a_request_that_hangs(self):
        self.serve(ones)
        process = self.follow()
        self.await_rows()
        self.serve(self.hang)
        asked = len(self.mock.asked)
        wait_until(
            lambda: self.mock.asked[-1][0] > self.times()[-1] or len(self.mock.asked) > asked
        )
        self.stop(process)
        self.assertIn("1 violated", self.said())

    def test_a_saved_specification_reads_labels_that_the_first_did_not(self):
        metric = {"job": 'a "b"', "x": "taken"}
        self.serve(
            lambda times: matrix(
                [{"metric": metric, "values": [[t / 1000, "+Inf"] for t in times]}]
            )
        )
        spec = self.folder / "spec.vigil"
        first = "formula Finite: always x < 100;\n"
        spec.write_text(first)
        process = self.follow("--watch", "--allow-conflicts", spec=spec)
        self.await_rows()
        spec.write_text(first + "formula Typed: always job > 1;")
        wait_until(lambda: "Typed does not suit the trace" in self.said())
        spec.write_text(first + r'formula Job: always (job == "a \"b\"" and labels.x == "taken");')
        wait_until(lambda: "added Job; 1 kept" in self.said())
        self.await_rows()
        self.stop(process)
        self.assert_each_step_once(self.times())
        self.assertRegex(self.said(), "Job  holds on [1-9]")

    def test_a_poll_resumes_from_its_checkpoint(self):
        self.serve(ones)
        flags = ["--checkpoint", self.folder / "saved", "--checkpoint-every", "20ms"]
        for _ in range(2):
            process = self.follow(*flags, TOKEN="sesame")
            self.await_rows()
            self.stop(process)
        self.assert_each_step_once(self.times())
        for _ in range(2):
            process = self.follow(*flags)
            self.await_rows()
            process.kill()
            process.wait()
        self.assert_each_step_once(sorted(set(self.times())))
        self.assertNotIn(b"sesame", (self.folder / "saved").read_bytes())

    def test_a_label_that_comes_later_and_parts_two_series_earns_a_warning(self):
        def labelled(**labels):
            def answer(times):
                is_x = len(self.mock.asked) % 2 == 1
                metric = {"job": "a"} | ({"instance": "i"} if is_x else labels)
                return matrix([{"metric": metric, "values": [[t / 1000, "1"] for t in times]}])

            return answer

        self.serve(labelled())
        process = self.follow("--query", "y=limit")
        self.await_rows()
        self.assertNotIn("warning", self.said())
        self.serve(labelled(team="t"))
        self.await_rows()
        self.await_rows()
        self.stop(process)
        self.assertEqual(self.said().count('team="t"} do not share a row'), 1, self.said())

    def test_a_bad_query_ends_a_poll(self):
        self.serve(lambda _: failure(400, "bad_data", "parse error"))
        self.assertEqual(self.follow().wait(PATIENCE), 2)
        self.assertIn("bad_data: parse error", self.said())

    def test_a_request_that_is_refused_from_the_start_ends_a_poll(self):
        for reply in (failure(422, "execution", "many-to-many"), (401, ""), (404, "")):
            self.serve(lambda _, reply=reply: reply)
            self.assertEqual(self.follow().wait(PATIENCE), 2)
        self.assertNotIn("trying again", self.said())

    def test_a_long_outage_is_told_again_and_a_stop_in_it_is_no_pass_and_loses_no_step(self):
        self.serve(ones)
        flags = ["--checkpoint", self.folder / "saved"]
        process = self.follow(*flags, formula="always x == 1", step="2ms")
        wait_until(lambda: len(self.mock.asked) >= 2)
        self.serve(lambda _: failure(422, "execution", "many-to-many"))
        wait_until(lambda: "behind, and still fails" in self.said())
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE), 2)
        self.assertRegex(self.said(), "stopped with the steps from .* unchecked: .*many-to-many")
        unchecked = self.mock.asked[-1][0]
        self.mock.asked.clear()
        self.serve(ones)
        self.follow(*flags, formula="always x == 1", step="2ms")
        wait_until(lambda: self.mock.asked)
        self.assertEqual(self.mock.asked[0][0], unchecked)

    def test_a_stop_before_the_first_answer_is_no_pass(self):
        self.serve(self.hang)
        process = self.follow()
        wait_until(lambda: self.mock.asked)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE), 2)
        self.assertIn("the server has not answered yet", self.said())

    def test_a_field_that_nothing_gives_ends_a_poll(self):
        self.serve(ones)
        done = check(self.url, "always y == 1", "--query", "x=up", "--follow", "--all")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("no query or label gives the field 'y'", done.stderr)


if __name__ == "__main__":
    unittest.main()
