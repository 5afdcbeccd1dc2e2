"""The edits that a student would make to the article's three files work."""

import ast
import random
import re
import shutil
import tempfile
import unittest
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

from linreg._exact import read_pair
from linreg.moments import E
from tests import ROOT, run_python
from tests.reference import dot_vectors, draw_points, solve_by_projection
from tests.suite.test_explain import replay_solutions

SCRIPT = """
import sys
sys.path.insert(0, {!r})
from linreg import *
try:
    print({})
except CollinearityError as error:
    print(repr(error))
"""


def evaluate_after_edit(file_name, old, new, expression):
    """Return the printed `expression`, after replacing `old` with `new` in a copy."""
    with tempfile.TemporaryDirectory() as directory:
        package = shutil.copytree(ROOT / "src" / "linreg", Path(directory, "linreg"))
        source = (package / file_name).read_text("utf-8")
        assert source.count(old) == 1, old
        (package / file_name).write_text(source.replace(old, new), "utf-8")
        return run_python("-c", SCRIPT.format(directory, expression)).strip()


def draw_formula(rng, depth):
    """Return a random formula that has a column in it."""
    if depth == 0:
        return rng.choice("xy")
    u, w = draw_formula(rng, depth - 1), draw_formula(rng, rng.randrange(depth))
    p, q = rng.sample([u, rng.choice([w, w, "2", "tenth", "third", "cent"])], 2)
    forms = [f"{p} {sign} {q}" for sign in "+-*"] * 2
    forms += [f"-{u}", f"{u} ** {rng.randint(0, 3)}", f"{u} / tenth"]
    return f"({rng.choice(forms)})"


class Arithmetic(unittest.TestCase):
    def test_any_formula_is_elementwise(self):
        rng = random.Random(1)
        constants = {"tenth": 0.1, "third": F(1, 3), "cent": Decimal("0.01")}
        exact_constants = {name: F(str(value)) for name, value in constants.items()}
        xs, ys = [F(1, 2), -2, 3], [F(7, 3), 0, 5]
        for weights in [None, [1, 4, F(1, 2)]] * 200:
            text, w = draw_formula(rng, rng.randint(1, 4)), weights or [1, 1, 1]
            x, y = read_pair(xs, ys, weights)
            column = eval(text, constants | {"x": x, "y": y})
            values = [
                eval(text, exact_constants | {"x": F(p), "y": F(q)})
                for p, q in zip(xs, ys)
            ]
            self.assertEqual(list(column), values, text)
            self.assertEqual([column[i] for i in (0, 1, -1)], values, text)
            self.assertEqual(E(column), dot_vectors(w, values) / sum(w), text)

    def test_negative_or_fractional_power_raises_type_error(self):
        x, _ = read_pair([1, 2], [3, 4])
        for power in -1, 0.5:
            self.assertRaises(TypeError, pow, x, power)


class Edits(unittest.TestCase):
    def test_a_power_for_a_product(self):
        call = "squared_error([1, 2, 3], [2, 4, 9], 2, 1)"
        self.assertEqual(
            evaluate_after_edit("regression.py", "r * r", "r ** 2", call), "6.0"
        )

    def test_a_loop_over_the_points(self):
        old = "    return x.sum() / x.n"
        new = "    total = 0\n    for i in range(len(x)): total += x[i]\n"
        new += "    return total / len(x)"
        call = "simple_fit([1, 2, 3], [2, 4, 9]), covariance([0.1, 0.3], [1, 2])"
        self.assertEqual(
            evaluate_after_edit("moments.py", old, new, call), "(3.5, -2.0) 1/20"
        )

    def test_rescaled_columns_remain_inexact(self):
        old = "    solution, _ = "
        new = f"    x = [2 * xi for xi in x]\n{old}"
        distances = [[k, round(k / 1.609344, 4)] for k in (5, 12.5, 42.2, 100, 160.9)]
        actual = evaluate_after_edit(
            "regression.py", old, new, f"fit({distances}, [3, 1, 4, 1, 5])"
        )
        self.assertRegex(actual, "^CollinearityError.*columns 0 and 1")
        actual = evaluate_after_edit(
            "regression.py", old, new, "fit([0.1, 0.2, 0.4], [3, 5, 9])"
        )
        self.assertEqual(actual, "([10.0], 1.0)")

    def test_a_product_as_a_new_variable(self):
        old = "    solution, _ = "
        call = "fit([0, 1, 2, 3], [1, 2, 5, 10], weights=[1, 2, 3, 4])"
        actual = evaluate_after_edit(
            "regression.py", old, f"    x += [x[0] * x[0]]\n{old}", call
        )
        self.assertEqual(actual, "([0.0, 1.0], 1.0)")

    def test_explain_is_consistent_with_any_pivot_rule(self):
        # The largest pivot of this M is in its second row.
        partial_pivot = "max(usable, key=lambda i: abs(rows[i][k]))"
        call = "explain([0.1, 0.2, 0.3], [1, 2, 4])"
        text = evaluate_after_edit("gauss.py", "usable[0]", partial_pivot, call)
        for a, b in replay_solutions(text):
            self.assertAlmostEqual(a, 15, places=3)
            self.assertAlmostEqual(b, -2 / 3, places=3)
        before, after = re.findall(r"^R1 \[(.*)", text, re.MULTILINE)
        self.assertEqual(before.split(), after.split())

    def test_explain_with_a_float_in_the_moment_vector(self):
        call = "explain([0.1, 0.2, 0.3], [1, 2, 4.5])"
        text = evaluate_after_edit("moments.py", "[E(y)]", "[float(E(y))]", call)
        for a, b in replay_solutions(text):
            self.assertAlmostEqual(a, 17.5, places=3)
            self.assertAlmostEqual(b, -1, places=3)

    def test_a_ridge_with_a_float(self):
        old = "    estimate = _conditioning.invert_moments(M, x)"
        new = f"    for j in range(len(x)): M[j][j] += 0.1\n{old}"
        for m in 2, 13:
            # With 40 points, a ridge of 0.1 is one more row for each slope, holding 2.
            X, y = draw_points(random.Random(m), 40, m, ["integer"])
            rows = [[*row, 1] for row in X]
            rows += [[2 * (j == k) for j in range(m + 1)] for k in range(m)]
            expected = solve_by_projection(rows, y + [0] * m, intercept=False)
            call = f"[fit(*(p := {X, y})), summary(*p).b, bool(explain(*p))]"
            (a, b), summary_b, _ = ast.literal_eval(
                evaluate_after_edit("regression.py", old, new, call)
            )
            for actual, c in zip([*a, b, summary_b], [*expected, b], strict=True):
                self.assertAlmostEqual(actual, c, places=11)
