"""Mistakes in the text of a requirement, each of which its tests must catch.

In a case, «c» is a condition, ‹n› a number, and ⟨right|wrong|…⟩ anything else.
"""

import re

from support import SuiteTest

MARK = re.compile("«(.*?)»|‹(.*?)›|⟨(.*?)⟩")


def right(case):
    return MARK.sub(lambda mark: mark[1] or mark[2] or mark[3].split("|")[0], case)


def mutants(case):
    for mark in MARK.finditer(case):
        if mark[1]:
            wrong = ["true", "false", f"not ({mark[1]})"]
        elif mark[2]:
            wrong = [str(int(mark[2]) - 1), str(int(mark[2]) + 1)]
        else:
            wrong = mark[3].split("|")[1:]
        for each in wrong:
            yield right(case[: mark.start()] + each + case[mark.end() :])


SCOPES = [
    "Globally",
    "Before {«r»}",
    "After {«q»}",
    "Between {«q»} and {«r»}",
    "After {«q»} until {«r»}",
]
PATTERNS = [
    "it is never the case that {«p»} holds between ‹2› and ‹5› ms",
    "it is always the case that {«p» or «s»} holds",
    "{«p»} eventually holds within ‹5› ms",
    "{«p»} holds at most ‹1› times",
    "{«p»} holds on at most ‹2› rows within ‹5› ms",
    "{«p»} holds after ‹3› ms",
    "{«p»} holds without interruption until {«s»} holds after ‹4› ms",
    "once {«p»} becomes satisfied it remains so for at least ‹5› ms",
    "once {«p»} becomes satisfied it remains so for ⟨less than|at most⟩ ‹5› ms",
    "once {«p»} becomes satisfied it remains so for ⟨at most|less than⟩ ‹5› ms",
    "{«p»} holds repeatedly every ‹5› ms",
    "if {«p»} holds then it must be the case that {«s»} has occurred between ‹2› and ‹5› ms",
    "if {«p»} then in response {«s»} eventually holds within ‹5› ms without {«z»} in between",
    "if {«p»} then in response {«s»} within ‹5› ms followed by {«z»} within ‹5› ms",
    "if {«p»} then in response {«s»} holds continually within ‹5› ms",
]


class Mutation(SuiteTest):
    def catches(self, *cases, head="time t in ms;\n"):
        """Each case has @ for its name."""
        text = head + "\n".join(right(case).replace("@", f"R{i}") for i, case in enumerate(cases))
        tests = self.suite(text)["tests"]
        self.assertEqual(self.verdicts(text), {test["file"]: test["verdicts"] for test in tests})

        wrong = [(f"R{i}", each) for i, case in enumerate(cases) for each in mutants(case)]
        found = self.verdicts(
            head + "\n".join(each.replace("@", f"M{i}") for i, (_, each) in enumerate(wrong))
        )
        missed = [
            each
            for i, (name, each) in enumerate(wrong)
            if all(
                found[test["file"]][f"M{i}"] == test["verdict"]
                for test in tests
                if test["property"] == name
            )
        ]
        self.assertEqual(missed, [])

    def test_patterns_in_scopes(self):
        self.catches(
            *(f"require @: {SCOPES[i % 5]}, {pattern}." for i, pattern in enumerate(PATTERNS))
        )

    def test_formulas(self):
        self.catches(
            "formula @: always («a» -> eventually⟨(|[⟩‹2›, ‹6›⟨)|]⟩ «b»);",
            "formula @: always («a» -> («b» since⟨[|(⟩‹2›, ‹6›⟨]|)⟩ «c»));",
            "formula @: always ((«a» -> eventually[0, ‹5›] «b»)"
            " and («c» -> eventually[0, ‹5›] «b»));",
            "formula @: always («a» -> time_left() ⟨>|>=⟩ ‹3›);",
            "formula @: always (count[0, ‹5›](«a») ⟨<=|<⟩ ‹2›);",
            "formula @: always (x ⟨>|>=⟩ ‹100› -> y ⟨<=|<⟩ ⟨2.5|2.4|2.6⟩ and x ⟨>=|>⟩ y + 200);",
        )

    def test_keys(self):
        self.catches(
            "formula @ ⟨per k, j|per k|per j⟩: always («a» -> eventually[0, ‹5›] «b»);",
            "formula @ per k idle ‹9› ms: always («a» -> once «b»);",
            "formula @ per k until {«c»}: always («a» -> eventually «b»);",
        )

    def test_rows_as_the_clock(self):
        self.catches(
            "formula @: always («a» -> eventually[‹2›, ‹3›] «b»);",
            head="time rows;\n",
        )

    def test_claims(self):
        self.catches(
            "property @: after first ⟨On|Off⟩, absence_of Temp h where «h.v < 45» and «h.w = 2»;",
            "property @: On o followed_by ⟨Off|Temp⟩ f where «f.v = o.v» within ‹5› ms;",
            "property @: before each Off, occurrence_of ‹2› Temp h where h.v ⟨>|>=⟩ ‹7›;",
        )

    def test_probability(self):
        self.catches(
            "require @: it is always the case that {«p»} holds"
            " with a probability ⟨greater or equal than|greater than⟩ ⟨0.5|0.4|0.6⟩."
        )
