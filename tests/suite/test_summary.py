"""`summary` against hand calculation and orthogonal projection."""

import decimal
import json
import math
import pickle
import random
import unittest
from fractions import Fraction as F

from linreg import fit, predict, summary
from tests.reference import (
    dot_vectors,
    draw_points,
    factor_qr,
    make_design_columns,
    project_vector,
    to_fractions,
)

X, Y = [[1], [2], [3]], [2, 4, 9]
FIELDS = ["name", "coefficient", "stderr", "t", "p", "low", "high"]


def compute_sqrt(value):
    context = decimal.Context(prec=60)
    return float(context.sqrt(context.divide(value.numerator, value.denominator)))


def compute_residual_square_sum(columns, u):
    _, residual = project_vector(factor_qr(columns)[0], u)
    return dot_vectors(residual, residual)


def list_errors(result):
    return [*result.a_stderr, result.b_stderr, result.residual_sd]


class Values(unittest.TestCase):
    def test_by_hand(self):
        result = summary(X, Y)
        self.assertEqual((result.a, result.b, result.dof), ([3.5], -2.0, 1))
        self.assertEqual(list_errors(result), [math.sqrt(v) for v in (0.75, 3.5, 1.5)])
        self.assertEqual(result.r_squared, 49 / 52)

    def test_agreement_with_orthogonal_projection(self):
        rng = random.Random(1)
        for m in 1, 2, 3, 5, 13:
            X, y = draw_points(rng, m + 4, m)
            for intercept in True, False:
                columns, ys = make_design_columns(X, intercept), to_fractions(y)
                I = compute_residual_square_sum(columns, ys)
                variance = I / (len(y) - len(columns))
                expected = [
                    compute_sqrt(
                        variance
                        / compute_residual_square_sum(columns[:j] + columns[j + 1 :], u)
                    )
                    for j, u in enumerate(columns)
                ]
                expected += [None] * (not intercept) + [compute_sqrt(variance)]
                result = summary(X, y, intercept=intercept)
                self.assertEqual(list_errors(result), expected)
                total = compute_residual_square_sum(columns[m:], ys)
                self.assertEqual(result.r_squared, float(1 - I / total))
                self.assertEqual((result.a, result.b), fit(X, y, intercept=intercept))

    def test_intermediate_values_do_not_overflow(self):
        for scale in 2.0**660, 2.0**-660:
            result = summary([[x * scale] for [x] in X], [v * scale for v in Y])
            expected = [math.sqrt(0.75), math.sqrt(3.5) * scale, math.sqrt(1.5) * scale]
            self.assertEqual(list_errors(result), expected)


class Record(unittest.TestCase):
    def test_summary_is_immutable(self):
        result = summary(X, Y)
        for name in "b", "anything":
            with self.assertRaises(AttributeError):
                setattr(result, name, 1)
            with self.assertRaises(AttributeError):
                delattr(result, name)
        result.a.clear()
        self.assertEqual(result.a, [3.5])

    def test_summary_pickles_and_compares(self):
        result = summary(X, Y)
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        self.assertNotEqual(result, summary(X, [2, 4, 8]))

    def test_coefficients_have_the_digits_that_predictions_need(self):
        # The slope is 1/3 and each residual is +-1. The largest term is b, or near 1.
        x, residuals = [-3, -3, 3, 3], [1, -1, 1, -1]
        for b, digits in (0, 6), (99, 6), (101, 7), (9 * 10**10, 15), (11 * 10**10, 16):
            for signed_b in b, -b:
                result = summary(
                    x, [v // 3 + signed_b + s for v, s in zip(x, residuals)]
                )
                self.assertRegex(str(result), rf"\nx1 +0\.3{{{digits}}} ")

    def test_a_term_is_a_slope_times_the_size_of_its_column(self):
        for term, digits in (999, 7), (1001, 8):
            y = [sign * term + s for sign in (-1, 1) for s in (-1, 1)]
            result = summary([-3 * term] * 2 + [3 * term] * 2, y)
            self.assertRegex(str(result), rf"\nx1 +0\.3{{{digits}}} ")

    def test_printed_coefficients_predict_as_the_full_ones_do(self):
        rng = random.Random(3)
        for m in [1, 2, 5, 13] * 10:
            X, y = draw_points(rng, m + 9, m, ["typed", "integer", "offset", "tiny"])
            result = summary(X, y)
            lines = str(result).splitlines()[1 : m + 2]
            *a, b = (float(line.split()[1]) for line in lines)
            for p, q in zip(predict(X, a, b), predict(X, result.a, result.b)):
                self.assertLess(abs(p - q), result.residual_sd / 500)

    def test_coefficients_print_in_full_without_residuals(self):
        for n, stderr in (2, "None"), (3, "0"):
            result = summary([3, 6, 9][:n], [1, 2, 3][:n])
            self.assertRegex(repr(result), rf"\nx1 +0\.3333333333333333 +{stderr} ")
            self.assertEqual(str(result), repr(result))

    def test_a_coefficient_in_full_keeps_its_17th_digit(self):
        text = str(summary([7, 14, 21], [1, 2, 3]))
        self.assertRegex(text, r"\nx1 +0\.14285714285714285 ")

    def test_japanese_name_is_aligned(self):
        result = summary(X, Y, names=iter(["勉強した時間"]))
        heading, row, *_ = str(result).splitlines()
        self.assertEqual(len(row.replace("勉強した時間", "x" * 12)), len(heading))

    def test_the_heading_gives_the_level(self):
        for level, heading in (0.5, " 50% low "), (0.9973, " 99.73% low "):
            self.assertIn(heading, str(summary(X, Y, level=level)))

    def test_no_intercept_has_no_row(self):
        self.assertNotIn("\nintercept", str(summary(X, Y, intercept=False)))

    def test_bounds_of_a_narrow_interval_print_differently(self):
        row = str(summary(X, [1, 2, 3.000000001], level=0.5)).splitlines()[1]
        low, high = map(float, row.split()[-2:])
        self.assertAlmostEqual((high - low) * 1e9, 3**-0.5, places=1)  # t is 1.
        self.assertLess(len(row), 100)

    def test_bounds_have_at_most_15_digits(self):
        x = [k / 7 for k in range(9)]
        row = str(summary(x, [v / 3 + 1 for v in x])).splitlines()[1]
        self.assertRegex(row, r" 0\.33333333333333\d$")

    def test_a_tiny_p_prints_as_a_bound(self):
        # As in the test of an F that is too large, p is 0.1838 of the first y.
        for exponent, p in (299, "1.838e-300"), (300, "<1e-300"), (400, "<1e-300"):
            text = str(summary([0, 1, 2], [F(1, 10**exponent), 1, 2]))
            self.assertEqual(text.count(f" {p}"), 2)

    def test_an_r_squared_near_1_does_not_print_as_1(self):
        # The line explains 2 * 1443**2, and the residuals add 2/3.
        text = str(summary([-1, 0, 1], [-1443, 1, 1443]))
        self.assertRegex(text, r"\nR-squared +0\.99999984\n")
        self.assertRegex(text, r"adjusted R-squared +0\.99999968\n")
        self.assertRegex(str(summary(X, [2, 4, 6])), r"\nR-squared +1\n")

    def test_an_overflow_is_explained(self):
        for y in [F(1, 10**200), 1, 2], [1e308, -1e308, 1e308]:
            self.assertIn("overflows", str(summary([-1, 0, 1], y)))
        for y in Y, [2, 4, 6], [1, 1, 1]:
            self.assertNotIn("overflows", str(summary(X, y)))

    def test_terms_serialize_to_json(self):
        rows = json.loads(json.dumps([t._asdict() for t in summary(X, Y).terms]))
        self.assertEqual([*rows[0]], FIELDS)
        self.assertEqual([row["name"] for row in rows], ["x1", "intercept"])
