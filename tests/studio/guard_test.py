"""Who is answered, and how much is read from them."""

import contextlib
import json
import re
import socket
import sys
import unittest
from pathlib import Path

from support import LOW, PATIENCE, TRACE, StudioTest

CLIENT = (Path(__file__).parents[2] / "web/src/studio/client.ts").read_text()
ROUTES = sorted(set(re.findall(r"post(?:Text)?(?:<[^>]*>)?\(\s*['`]([a-z/]+)", CLIENT)))


class Guards(StudioTest):
    def exchange(self, studio, request):
        """Gives all that comes back before the server closes the connection."""
        reply = b""
        connection = socket.create_connection(("127.0.0.1", studio.port), PATIENCE)
        with connection, contextlib.suppress(ConnectionError):
            connection.sendall(request)
            while piece := connection.recv(65536):
                reply += piece
        return reply

    def test_each_route_of_the_client_exists_and_demands_the_token(self):
        studio = self.start()
        near = studio.token[:-1] + ("0" if studio.token[-1] != "0" else "1")
        self.assertEqual(len(ROUTES), 16)
        for route in ROUTES:
            path = f"/api/{route}"
            for token in ["", near, studio.token[:-1], studio.token + "0"]:
                self.assertEqual(studio.ask("POST", path, "", {"X-Vigil-Token": token}).status, 403)
            self.assertEqual(studio.ask("POST", f"{path}?token={studio.token}").status, 403)
            self.assertEqual(studio.ask("GET", f"{path}?token={studio.token}").status, 404)
            accepted = studio.ask("POST", path, "", {"X-Vigil-Token": studio.token})
            self.assertIn(accepted.status, [200, 400], route)
        self.assertEqual(studio.ask("GET", "/").status, 403)
        self.assertEqual(studio.ask("GET", f"/?token={near}").status, 403)
        self.assertEqual(studio.ask("GET", "/?ticket=").status, 403)
        self.assertEqual(studio.ask("GET", f"/?token={studio.token}").status, 200)

    def test_each_run_has_a_token_of_its_own(self):
        first, second = self.start(), self.start()
        self.assertRegex(first.token, "^[0-9a-f]{48}$")
        self.assertEqual(second.ask("GET", f"/?token={first.token}").status, 403)

    def test_host_and_origin_must_be_its_own(self):
        studio = self.start()
        own = f"127.0.0.1:{studio.port}"
        for headers, status in [
            ({"Origin": f"http://{own}"}, 200),
            ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
            ({"Host": f"studio.example:{studio.port}"}, 403),
            ({"Host": "127.0.0.1.example"}, 403),
            ({"Host": "localhost:80@studio.example"}, 403),
            ({"Host": ""}, 403),
            ({"Origin": "http://studio.example"}, 403),
            ({"Origin": f"http://127.0.0.1:{studio.port + 1}"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            headers["X-Vigil-Token"] = studio.token
            self.assertEqual(studio.ask("POST", "/api/session", "", headers).status, status)
            page = studio.ask("GET", f"/?token={studio.token}", None, headers)
            self.assertEqual(page.status, status, headers)
        preflight = studio.ask("OPTIONS", "/api/session", None, {"Origin": "http://studio.example"})
        self.assertIsNone(preflight.getheader("Access-Control-Allow-Origin"))

    @unittest.skipUnless(sys.platform == "linux", "it reads /proc")
    def test_it_listens_on_loopback_alone(self):
        studio = self.start()
        tables = [Path("/proc/net", name) for name in ["tcp", "tcp6"]]
        sockets = [row.split() for t in tables if t.exists() for row in t.read_text().splitlines()]
        port = f":{studio.port:04X}"
        listening = [row[1] for row in sockets if row[1].endswith(port) and row[3] == "0A"]
        self.assertEqual(listening, ["0100007F" + port])

    def test_every_reply_forbids_caching_sniffing_and_framing(self):
        studio = self.start()
        page = studio.ask("GET", f"/?token={studio.token}")
        session = studio.ask("POST", "/api/session", "", {"X-Vigil-Token": studio.token})
        for response in [page, session, studio.ask("GET", "/")]:
            self.assertEqual(response.getheader("Cache-Control"), "no-store")
            self.assertEqual(response.getheader("X-Content-Type-Options"), "nosniff")
            self.assertEqual(response.getheader("Referrer-Policy"), "no-referrer")
            self.assertEqual(response.getheader("X-Frame-Options"), "DENY")
            policy = response.getheader("Content-Security-Policy")
            self.assertRegex(policy, "^default-src 'none';.* frame-ancestors 'none'$")
        nonce = re.search(r"script-src 'nonce-(\w+)';", page.getheader("Content-Security-Policy"))
        self.assertIn(f'<script nonce="{nonce[1]}">', page.data.decode())

    def test_no_request_names_a_file(self):
        other = str(self.folder / self.write("other.csv", TRACE))
        studio = self.start("low.vigil")
        for name in ["other.csv", other]:
            self.refusal(404, studio.call, "rows", **{"trace": name, "from": 0, "count": 1})
            self.refusal(404, studio.call, "check", text=LOW, traces=[name])
            self.refusal(404, studio.send, f"upload/piece?trace={name}&at=0", b"x")
            self.assertEqual(studio.ask("GET", f"/other.csv?token={studio.token}").status, 404)
            studio.call("remove", trace=name)
            studio.upload(name, b"y\n1\n")
        studio.call("save", text=LOW, revision=None, path=other)
        self.assertEqual(Path(other).read_text(), TRACE)

    def test_a_large_body_or_header_is_refused_before_the_token_is_looked_at(self):
        studio = self.start()
        self.assertEqual(studio.ask("POST", "/api/check", b" " * (2 << 20)).status, 403)
        self.assertEqual(studio.ask("POST", "/api/check", b" " * (3 << 20)).status, 413)
        head = b"POST /api/check HTTP/1.1\r\nHost: localhost\r\n"
        reply = self.exchange(studio, head + b"X-Long: " + b"x" * 66000)
        self.assertRegex(reply, rb"^(HTTP/1.1 400 |$)")
        chunked = head + b"Transfer-Encoding: chunked\r\n\r\n"
        self.assertEqual(self.exchange(studio, chunked + b"0" * (3 << 20)), b"")
        self.assertEqual(studio.traces(), [])

    def test_a_large_specification_is_refused(self):
        studio = self.start("low.vigil")
        for route in ["check", "tokens", "refine", "save"]:
            refused = self.refusal(413, studio.call, route, text=" " * 1_100_000, traces=[])
            self.assertEqual(refused.message, "the specification is over 1 MB")

    def test_a_malformed_request_gets_its_error(self):
        studio = self.start(self.write("a.csv", TRACE))
        deep = "[" * 200_000 + "]" * 200_000
        for body in [b"", b"{", b"[]", b'{"text": "\xff"}', deep, f'{{"text": {deep}}}']:
            self.refusal(400, studio.send, "check", body)
        good = {"text": LOW, "traces": studio.ids()}
        for name, value in [
            ("text", 1),
            ("traces", [1]),
            ("end", "ajar"),
            ("key", []),
            ("window", {"from": 2, "to": 1}),
            ("window", {"from": "a"}),
        ]:
            self.refusal(400, studio.send, "check", json.dumps({**good, name: value}))
        refused = self.refusal(400, studio.call, "rows", **{"trace": "1", "from": -1, "count": 1})
        self.assertEqual(refused.message, "'from' must be a whole number, from 0")
        self.refusal(400, studio.call, "prometheus", url="", queries=[1])
        self.assertRegex(self.exchange(studio, b"hello\r\n\r\n"), rb"^HTTP/1.1 400 ")
        self.assertEqual(studio.check(LOW)["diagnostics"], [])

    def test_it_runs_no_code_of_the_specification(self):
        self.write("mark.py", "open('ran', 'w').close()\ndef f(x): return True\n")
        studio = self.start("low.vigil", self.write("a.csv", TRACE))
        for text, message in [
            ("property P: absence_of A where $open('ran', 'w')$;", "the studio runs no Python"),
            ("import mark;\n" + LOW, "the studio runs no Python"),
            ("from mark import f;\nproperty P: absence_of A a where $f(a.x)$;", "runs no Python"),
            ("extern f(x: int): bool;\nformula P: always (f(x) or x < 1);", "no extern function"),
        ]:
            checked = studio.check(text)
            self.assertIn(message, checked["diagnostics"][0]["message"])
            self.assertIsNone(checked["page"])
            refused = self.refusal(422, studio.call, "refine", text=text, traces=studio.ids())
            self.assertIn(message, refused.message)
        self.assertFalse((self.folder / "ran").exists())
        self.assertEqual(self.launch("studio", "--allow-python").wait(PATIENCE), 2)
