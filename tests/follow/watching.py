"""What the tests of `--watch` share."""

from support import Case, json_lines


def news(check, kind):
    """The lines of `--format json` that tell of a `change`, a `refusal` or a `stop`."""
    return [line[kind] for line in json_lines(check.output()) if kind in line]


def stints(check):
    """Of a check that has ended."""
    keys = ("name", "first_row", "last_row", "verdict", "violations", "ended")
    return [tuple(each[key] for key in keys) for each in check.summary()["properties"]]


def found(check):
    return [(violation["property"], violation["row"]) for violation in check.violations()]


class WatchCase(Case):
    def setUp(self):
        super().setUp()
        self.spec = self.folder / "spec.vigil"

    def watch(self, spec, *flags, trace="app.log", asks_solver=False):
        flags += () if asks_solver else ("--allow-conflicts",)
        check = self.follow(spec, "--watch", "--metrics", "0", *flags, trace=trace)
        check.port()
        return check

    def save(self, text):
        """As most editors do."""
        draft = self.folder / "spec.vigil~"
        draft.write_text(text)
        draft.rename(self.spec)

    def answer_to(self, check, act, kind):
        before = len(news(check, kind))
        act()
        return check.until(lambda: news(check, kind)[before:], f"a {kind}")[0]

    def change(self, check, text):
        return self.answer_to(check, lambda: self.save(text), "change")

    def refusal(self, check, text):
        return self.answer_to(check, lambda: self.save(text), "refusal")["reason"]

    def rows(self, check, text, total):
        self.append(text)
        check.until_rows_read(total)
