"""Range queries, to a mock of Prometheus, and work that is long."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from support import LOW, PATIENCE, TRACE, StudioTest, verdicts

START = 1_700_000_000
RANGE = {"from": str(START), "to": str(START + 990), "step": "10s"}
SECRET = {"VIGIL_PROMETHEUS_TOKEN": "made-up"}


def sample(host, time):
    step = (time - START) // 10
    return {(1, "a"): "NaN", (2, "a"): "+Inf"}.get((step, host), str(step / 4))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.heard.append((self.path, self.headers["Authorization"]))
        query = form["query"][0]
        if query == "slow":
            self.connection.recv(1)
            self.server.hung_up.append(query)
            return
        start, end = (int(float(form[name][0])) for name in ["start", "end"])
        step = int(form["step"][0].removesuffix("ms")) // 1000
        series = [
            {
                "metric": {"host": host, "time": 'la"te'},
                "values": [[time, sample(host, time)] for time in range(start, end + 1, step)],
            }
            for host in "ab"
        ]
        reply = {"status": "success", "data": {"resultType": "matrix", "result": series}}
        status = {"wrong(": 400, "moved": 307, "private": 401}.get(query, 200)
        if status == 400:
            reply = {"status": "error", "errorType": "bad_data", "error": "unclosed parenthesis"}
        body = json.dumps(reply).encode() if status in [200, 400] else b""
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Queries(StudioTest):
    def setUp(self):
        super().setUp()
        self.mock = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.mock.heard = []
        self.mock.hung_up = []
        threading.Thread(target=self.mock.serve_forever, args=[0.01]).start()
        self.addCleanup(self.mock.server_close)
        self.addCleanup(self.mock.shutdown)
        self.url = f"http://127.0.0.1:{self.mock.server_port}"

    def request(self, query="load", **members):
        return {"url": self.url, "queries": [{"name": "x", "query": query}], **RANGE, **members}

    def test_the_trace_has_the_rows_that_check_would_read(self):
        studio = self.start("--input-format", "csv")
        trace = studio.call("prometheus", **self.request())
        self.assertEqual(
            [c["name"] for c in trace["columns"]], ["time", "x", "host", "labels.time"]
        )
        self.assertEqual((trace["rows"], trace["clock"]["unit"]), (200, "s"))
        self.assertIn("needs 'per'", trace["messages"][0]["text"])
        text = LOW + "require R per host: if {x > 1} then in response {x > 3} within 30s.\n"
        text += "formula Given: always (has(x) and labels.time = 'la\"te');"
        flags = [word for name, value in RANGE.items() for word in [f"--{name}", value]]
        source = ["--prometheus", self.url, "--query", "x=load", *flags]
        check = self.launch("check", self.write("a.vigil", text), *source, "--format", "json")
        (report,) = json.loads(check.communicate(timeout=PATIENCE)[0])["traces"]
        expected = [(each["verdict"], each["violations"]) for each in report["properties"]]
        self.assertEqual([count for _, count in expected], [122, 10, 1])
        self.assertEqual(verdicts(studio.check(text)), expected)

    def test_credentials_go_only_to_the_url_of_the_command(self):
        studio = self.start("--prometheus", self.url + "/ours", environment=SECRET)
        for path in ["", "/ours", "/ours2"]:
            studio.call("prometheus", **self.request(url=self.url + path))
        self.assertEqual(
            set(self.mock.heard),
            {
                ("/api/v1/query_range", None),
                ("/ours/api/v1/query_range", "Bearer made-up"),
                ("/ours2/api/v1/query_range", None),
            },
        )
        refused = self.refusal(422, studio.call, "prometheus", **self.request("private"))
        self.assertIn("vigil studio --prometheus URL", refused.message)

    def test_only_the_http_url_that_was_typed_is_asked(self):
        studio = self.start()
        place = self.url.removeprefix("http://")
        for url in [f"file://{self.folder}", f"ftp://{place}", place, f"http://me:pw@{place}", ""]:
            self.refusal(422, studio.call, "prometheus", **self.request(url=url))
        self.assertEqual(self.mock.heard, [])
        self.refusal(422, studio.call, "prometheus", **self.request("moved"))
        self.assertEqual(self.mock.heard, [("/api/v1/query_range", None)])

    def test_a_query_that_fails_or_is_too_large_leaves_nothing(self):
        studio = self.start("--max-upload", "1K")
        refused = self.refusal(422, studio.call, "prometheus", **self.request("wrong("))
        self.assertIn("unclosed parenthesis", refused.message)
        self.refusal(400, studio.call, "prometheus", **self.request(step="often"))
        self.refusal(413, studio.call, "prometheus", **self.request())
        self.assertEqual((studio.traces(), self.kept_files()), ([], []))

    def test_long_work_delays_no_check_and_is_dropped_with_its_client(self):
        studio = self.start(self.write("a.csv", TRACE))
        waiting = [studio.begin("prometheus", **self.request("slow")) for _ in range(3)]
        self.until(lambda: len(self.mock.heard) == 3)
        self.assertEqual(verdicts(studio.check(LOW)), [("violated", 1)])
        self.assertEqual(self.mock.hung_up, [])
        for connection in waiting:
            connection.close()
        self.until(lambda: len(self.mock.hung_up) == 3 and not self.kept_files())

    def test_a_signal_does_not_wait_for_long_work(self):
        studio = self.start()
        self.addCleanup(studio.begin("prometheus", **self.request("slow")).close)
        self.until(lambda: self.mock.heard)
        self.assertEqual(studio.stop(), 0)
        self.assertEqual(list(self.temporary.iterdir()), [])
