import unittest

from support import VIGIL  # isort: skip
from noise import SHAPES, Shape, false_rules, uniform


class Noise(unittest.TestCase):
    def test_independent_columns_give_no_rule(self):
        for name, shape in SHAPES.items():
            for rows in (100, 2000):
                with self.subTest(shape=name, rows=rows):
                    self.assertEqual(false_rules(VIGIL, shape, rows, seed=1), [])

    def test_a_column_and_its_copy_do(self):
        def same(random):
            random.seed(1)
            return uniform(3)(random)

        self.assertTrue(false_rules(VIGIL, Shape([same, same], persists=True), 300, seed=1))
