"""Fits of more than 12 coefficients, solved by iterative refinement, stay exact."""

import decimal
import random
import unittest
from fractions import Fraction as F

from linreg import CollinearityError, explain, fit, summary
from tests.reference import dot_vectors, draw_points, fit_by_projection


def make_dummies(group_count, repeat_count):
    return [
        [int(j == k) for j in range(group_count)] for k in range(group_count)
    ] * repeat_count


def make_reports(X, y):
    result = summary(X, y)
    two_variable_text = explain([row[:2] for row in X], y)
    return explain(X, y), two_variable_text, result, str(result), result.predict(X)


class Refinement(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(1)

    def test_agreement_with_orthogonal_projection(self):
        for m in 11, 12, 13:
            X, y = draw_points(self.rng, m + 6, m)
            for intercept in True, False:
                expected = fit_by_projection(X, y, intercept)
                self.assertEqual(fit(X, y, intercept=intercept), expected)
        X, y = draw_points(self.rng, 30, 25, ["typed", "integer"])
        self.assertEqual(fit(X, y), fit_by_projection(X, y))

    def test_exact_zeros(self):
        X, _ = draw_points(self.rng, 50, 30)
        self.assertEqual(repr(fit(X, [0.1] * 50)), repr(([0.0] * 30, 0.1)))
        self.assertEqual(repr(fit(X, [0] * 50)), repr(([0.0] * 30, 0.0)))
        result = fit(X, [2 * row[0] for row in X])
        self.assertEqual(repr(result), repr(([2.0] + [0.0] * 29, 0.0)))

    def test_terms_of_very_different_magnitude(self):
        X, _ = draw_points(self.rng, 25, 17, ["integer"])
        a = [F(10) ** k / 3 for k in range(-200, 201, 25)]
        y = [dot_vectors(a, row) + 1 for row in X]
        self.assertEqual(fit(X, y), ([float(v) for v in a], 1.0))

    def test_ties_round_to_even(self):
        # The mean of two floats often lies exactly halfway between two others.
        y = [self.rng.uniform(1, 2) for _ in range(42)]
        means = [(p + q) / 2 for p, q in zip(y, y[21:])]
        self.assertEqual(fit(make_dummies(21, 2), y, intercept=False), (means, 0.0))

    def test_dependent_dummies_among_independent_columns(self):
        X, y = draw_points(self.rng, 60, 10)
        with self.assertRaises(CollinearityError) as caught:
            fit([p + q for p, q in zip(X, make_dummies(20, 3))], y)
        self.assertEqual(caught.exception.columns, tuple(range(10, 30)))

    def test_the_callers_decimal_context_is_neither_used_nor_changed(self):
        X, y = draw_points(self.rng, 19, 13, ["typed"])
        expected = fit_by_projection(X, y)
        y = [decimal.Decimal(repr(v)) for v in y]
        reports = make_reports(X, y)
        all_traps = list(decimal.getcontext().traps)
        restrictive_context = decimal.Context(
            2, decimal.ROUND_UP, -3, 3, traps=all_traps
        )
        with decimal.localcontext(restrictive_context) as context:
            original_repr = repr(context)
            self.assertEqual(fit(X, y), expected)
            self.assertEqual(make_reports(X, y), reports)
            with self.assertRaises(CollinearityError):
                fit([[*row, row[0]] for row in X], y)
            self.assertIs(decimal.getcontext(), context)
            self.assertEqual(repr(context), original_repr)
