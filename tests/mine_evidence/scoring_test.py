"""The scoring of examples/cruise must itself be right, or its figures mean nothing."""

import unittest

import support  # noqa: F401
from score import Judge, jaccard

JUDGE = Judge()


def scored(*sentences):
    blank = {"key": [], "when": [], "then": [], "with": []}
    return JUDGE.score([{**blank, "sentence": sentence} for sentence in sentences])


def edge(premise, conclusion):
    return f"It is always the case that {{previous ({premise}) implies {conclusion}}}."


def sentence_of(rule):
    conditions = []
    for text in rule.premise.conditions:
        words = [word if word[-1].isdigit() else f'"{word}"' for word in text.split()[2:]]
        if len(words) == 1:
            conditions.append(" ".join(text.split()[:2] + words))
        else:
            low, _, field, _, high = text.split()
            conditions.append(f"{field} >= {low} and {field} <= {high}")
    premise, conclusion = " and ".join(conditions), f'{rule.field} = "{rule.value}"'
    if rule.is_next:
        return edge(premise, conclusion)
    return f"It is always the case that {{{premise} implies {conclusion}}}."


# Each sentence is true with the first filling, and false with the second.
BORDERS = [
    ('It is always the case that {mode = "cruising" implies speed <= @}.', 139, 138),
    (edge('mode = "lockout" and speed <= @', 'mode = "standby"'), 100, 101),
    ('If {mode = "engaging"} then in response {mode != "engaging"} eventually holds within @ '
     "time units.", 1, 0),
    ('If {mode = "@"} then in response {lamp != "amber" and mode != "engaging"} eventually holds.',
     "engaging", "lockout"),
    ('If {mode = "engaging"} then in response {mode != "engaging"} eventually holds without '
     '{lamp = "@"} in between.', "dark", "green"),
    ('If {mode = "engaging"} then it must be the case that {lamp = "white"} has occurred within @ '
     "time units.", 1, 0),
    ('If {mode = "@"} then it must be the case that {mode = "override"} has occurred.',
     "lockout", "cruising"),
    ('If {rise(mode = "lockout")} then it must be the case that {mode = "override"} has occurred '
     "between @ and 3 time units.", 1, 3),
    # Seven steps of gas reach 42 km/h, and the eighth sets it.
    ('After {speed = 0 and mode = "off"}, it is never the case that {mode = "engaging"} within @ '
     "time units.", 7, 8),
    ('After {mode = "off"} until {mode = "@"}, it is never the case that {lamp = "green"}.',
     "standby", "suspended"),
    # 141 km/h brakes to 132 as the lockout starts, and then to 123, 114, 105 and 96.
    ('Once {mode = "lockout"} becomes satisfied it remains so for at least @ time units.', 5, 6),
    ('Once {mode = "engaging"} becomes satisfied it remains so for at most @ time units.', 1, 0),
    ('{mode != "engaging"} holds repeatedly every @ time units.', 2, 1),
    ('After {mode = "engaging"} until {lamp = "@"}, {mode = "engaging"} holds on at most 1 row.',
     "white", "dark"),
    ('If {mode = "off" and once(1 time unit, inf) true} then it must be the case that '
     '{mode != "@"} has occurred between 1 time unit and 1 time unit.', "lockout", "off"),
    ("{speed > @} holds on at most 1 row.", 160, 159),
]  # fmt: skip


class Scoring(unittest.TestCase):
    def test_each_form_is_upheld_up_to_its_border_and_refuted_past_it(self):
        for text, true, false in BORDERS:
            with self.subTest(text):
                self.assertEqual(scored(text.replace("@", str(true))).false, {})
                (why,) = scored(text.replace("@", str(false))).false.values()
                self.assertIn("speed=", why)

    def test_the_true_rules_score_in_full_and_none_score_nothing(self):
        score = scored(*map(sentence_of, JUDGE.truth))
        self.assertEqual((len(score.reported), score.recall, score.exact), (55, 1, 1))
        self.assertEqual(score.false, {})
        self.assertEqual(scored().recall, 0)

    def test_a_threshold_that_is_off_by_one_finds_nothing(self):
        for limit, found in ((99, 0), (100, 1), (101, 0)):
            score = scored(edge(f'mode = "lockout" and speed <= {limit}', 'mode = "standby"'))
            self.assertEqual(len(JUDGE.truth) - len(score.missed), found)

    def test_spelling_does_not_matter_but_meaning_does(self):
        premises = ['mode = "lockout" and speed <= 100', 'speed < 100.5 and lamp = "amber"']
        premises.append('mode = "lockout" and speed < 100')
        a, b, c = (set(scored(edge(each, 'mode = "standby"')).reported) for each in premises)
        self.assertEqual((jaccard([a, b]), jaccard([a, c]), jaccard([a, a | c])), (1, 0, 0.5))

    def test_what_is_not_understood_counts_as_false(self):
        self.assertEqual(scored("It is always the case that {time < 100}.").false_share, 1)
