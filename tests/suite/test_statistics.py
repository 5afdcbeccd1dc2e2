"""Tests and intervals, against closed forms, statsmodels' results and simulation."""

import itertools
import math
import random
import unittest
from decimal import Decimal, localcontext
from fractions import Fraction as F

from linreg import predict, summary


def make_term_with_t(t, dof, level=0.95):
    """Return a term whose standard error is 1, so that its coefficient is its t."""
    y = [F(t)] + [1] * dof
    return summary([1] + [0] * dof, y, intercept=False, level=level).terms[0]


def compute_even_dof_p_value(t, dof):
    """Return the two-sided p of t with an even dof, from its finite series."""
    with localcontext() as context:
        context.prec = 360
        x = dof / (dof + Decimal(t) ** 2)
        total, term = 0, Decimal(1)
        for k in range(1, dof // 2 + 1):
            total, term = total + term, term * x * (2 * k - 1) / (2 * k)
        return float(1 - (1 - x).sqrt() * total)


class Distributions(unittest.TestCase):
    def assert_close(self, value, expected):
        self.assertLess(abs(float(value) / expected - 1), 1e-13)

    def test_t_with_one_degree_of_freedom(self):
        for t in 1e-9, 0.3, 1, 7, 1e5, 1e299:
            self.assert_close(make_term_with_t(t, 1).p, 2 / math.pi * math.atan(1 / t))
        for tail in F(1, 2), F(1, 20), F(1, 10**12):
            self.assert_close(
                make_term_with_t(0, 1, 1 - tail).high, 1 / math.tan(math.pi / 2 * tail)
            )
            self.assert_close(
                make_term_with_t(0, 1, tail).high, math.tan(math.pi / 2 * tail)
            )

    def test_t_with_even_degrees_of_freedom(self):
        for dof, max_t in (2, 1e149), (4, 1e74), (30, 1e10), (2000, 43):
            for t in 1e-6, 0.7, 1, 1.75, 2, 7, max_t:
                self.assert_close(
                    make_term_with_t(t, dof).p, compute_even_dof_p_value(t, dof)
                )
            for level in F(1, 10), F(95, 100), 1 - F(1, 10**15):
                t = make_term_with_t(0, dof, level).high
                self.assert_close(compute_even_dof_p_value(t, dof), float(1 - level))

    def test_f_with_two_numerator_degrees_of_freedom(self):
        for dof in 1, 2, 7, 1000:
            X = [[1, 0], [0, 1]] + [[0, 0]] * dof
            for root in Decimal("0.03"), Decimal(1), Decimal("1.5"), Decimal(26):
                result = summary(X, [root, root] + [1] * dof, intercept=False)
                expected = (1 + 2 * root**2 / dof) ** (Decimal(-dof) / 2)
                self.assert_close(result.f_p, float(expected))

    def test_t_with_a_million_degrees_of_freedom(self):
        # The first terms of t's expansion about the normal quantile z.
        z, dof = 1.959963984540054, 10**6
        t = z + (z**3 + z) / 4 / dof + (5 * z**5 + 16 * z**3 + 3 * z) / 96 / dof**2
        term = make_term_with_t(t, dof)
        self.assert_close(term.high, 2 * t)
        self.assert_close(term.p, 0.05)


class Statistics(unittest.TestCase):
    def assert_matches_digits(self, values, expected):
        """Compare `values` with statsmodels 0.15, to the digits in `expected`."""
        for value, text in zip(values, expected.split(), strict=True):
            self.assertEqual(f"{value:.{len(text.partition('.')[2])}f}", text)

    def test_two_variables(self):
        X = [[1, 0], [2, 1], [3, 0], [4, 1], [5, 1], [6, 0]]
        result = summary(X, [4, 7, 6, 13, 12, 11])
        self.assert_matches_digits(
            [t.p for t in result.terms], "0.01852906 0.06766011 0.26065966"
        )
        self.assert_matches_digits(result.terms[0][-2:], "0.49027531 2.58664777")
        statistics = result.adjusted_r_squared, result.f, result.f_p
        self.assert_matches_digits(statistics, "0.85932604 16.27159091 0.02452152")
        [point] = result.predict([[7, 1]])
        self.assert_matches_digits(
            point, "15.794872 1.353561 11.487236 20.102508 9.663007 21.926736"
        )
        for term in result.terms:
            self.assertAlmostEqual(term.t, term.coefficient / term.stderr, places=13)

    def test_negative_adjusted_r_squared(self):
        X = [[1, 1], [2, 0], [3, 1], [4, 0], [5, 1], [6, 0]]
        self.assert_matches_digits(
            [summary(X, [5, 3, 4, 7, 5, 4]).adjusted_r_squared], "-0.62202381"
        )

    def test_through_the_origin(self):
        result = summary([1, 2, 3], [11, 10, 12], intercept=False)
        [term], [point, origin] = result.terms, result.predict([4, 0])
        self.assert_matches_digits([result.adjusted_r_squared], "0.81771037")
        self.assert_matches_digits(point[:2], "19.142857 5.034574")
        self.assertEqual(origin[:4], (0, 0, 0, 0))
        self.assertEqual(result.f_p, term.p)

    def test_weights(self):
        result = summary([1, 2, 5, 10], [11, 14, 13, 19], weights=[1, 0.5, 0.2, 0.1])
        self.assert_matches_digits(
            [t.stderr for t in result.terms], "0.35310091 1.11660311"
        )
        self.assert_matches_digits(
            [result.r_squared, result.residual_sd], "0.70301291 1.06582157"
        )
        [point] = result.predict([0])  # The prediction at 0 is the intercept.
        self.assertEqual(
            point, (result.b, result.b_stderr, *result.terms[1][5:], None, None)
        )

    def test_weights_of_zero(self):
        result = summary([1, 2, 3, 4, 5], [2, 4, 9, 50, 60], weights=[1, 1, 1, 0, 0])
        self.assert_matches_digits([result.n, result.dof], "3 1")
        self.assert_matches_digits(
            [t.stderr for t in result.terms], "0.8660254 1.87082869"
        )

    def test_predictions_use_the_level(self):
        # With dof = 1, half of t lies within +-1. The variances are 1/2 and 2.
        [point] = summary([1, 2, 3], [2, 4, 9], level=0.5).predict([2])
        self.assert_matches_digits(
            point, "5.0 0.707107 4.292893 5.707107 3.585786 6.414214"
        )

    def test_offset_in_x_does_not_change_the_intervals(self):
        x, y = [0, 1, 2, 4, 7], [3, 1, 4, 1, 5]
        [centred] = summary(x, y).predict([5])
        result = summary([10**12 + v for v in x], y)
        [shifted] = result.predict([10**12 + 5])
        self.assertEqual(shifted[1:], centred[1:])
        self.assertEqual([shifted.value], predict([10**12 + 5], result.a, result.b))

    def test_intervals_cover_95_in_100(self):
        rng, x, run_count = random.Random(1), [1, 2, 3, 4, 6], 1000
        slope_hits = mean_hits = new_hits = 0
        for _ in range(run_count):
            *y, new_y = (round(2 * v + 1 + rng.gauss(0, 1), 3) for v in [*x, 8])
            result = summary(x, y)
            term, [point] = result.terms[0], result.predict([8])
            slope_hits += term.low < 2 < term.high
            mean_hits += point.low < 17 < point.high
            new_hits += point.new_low < new_y < point.new_high
        for hit_count in slope_hits, mean_hits, new_hits:
            self.assertAlmostEqual(hit_count / run_count, 0.95, delta=0.02)  # 3 SD.


class EdgeCases(unittest.TestCase):
    def test_a_perfect_fit_has_no_error_and_no_tests(self):
        rng = random.Random(2)
        for m, scale in itertools.product([1, 2, 12, 13], [1, 10**200, F(1, 10**200)]):
            X = [[rng.randint(-999, 999) * scale for _ in range(m)] for _ in range(20)]
            result = summary(X, [F(sum(row) + scale, 3) for row in X])
            errors = [*result.a_stderr, result.b_stderr, result.residual_sd]
            self.assertEqual(repr(errors), repr([0.0] * (m + 2)))
            self.assertEqual(result.terms[0][1:], (1 / 3, 0, None, None, 1 / 3, 1 / 3))
            self.assertEqual((result.r_squared, result.f, result.f_p), (1, None, None))
            self.assertIn("perfect", str(result))
            for point in result.predict(X):
                self.assertTrue(point.low <= point.value <= point.high)

    def test_no_degrees_of_freedom(self):
        result = summary([1, 3], [2, 8])
        errors = [result.a_stderr, result.b_stderr, result.residual_sd]
        self.assertEqual(errors, [None] * 3)
        self.assertEqual(result.terms[1], ("intercept", -1.0, *[None] * 5))
        self.assertEqual(result.predict([2]), [(5.0, *[None] * 5)])
        self.assertEqual([result.adjusted_r_squared, result.f, result.f_p], [None] * 3)
        self.assertRegex(str(result), "undefined.*degrees of freedom")

    def test_a_constant_y_has_an_r_squared_only_through_the_origin(self):
        x = [1, 2, 3]
        constant_fit = summary(x, [0.1] * 3)
        self.assertIsNone(constant_fit.r_squared)
        self.assertIn("constant", str(constant_fit))
        origin = summary(x, [1, 1, 1], intercept=False)
        self.assertEqual((origin.b_stderr, origin.r_squared), (None, 6 / 7))
        self.assertIn("uncentred", str(origin))
        self.assertIsNone(summary(x, [0] * 3, intercept=False).r_squared)

    def test_a_slope_of_zero(self):
        result = summary([1, 2, 3], [1, 2, 1])
        self.assertEqual(repr(result.terms[0][3:5]), "(0.0, 1.0)")
        self.assertEqual((result.f, result.f_p), (0, 1))

    def test_an_f_too_large_for_a_float(self):
        result = summary([0, 1, 2], [F(1, 10**200), 1, 2])
        self.assertIsNone(result.f)
        self.assertAlmostEqual(result.f_p * 1e200, 1 / math.pi / 3**0.5)

    def test_an_adjusted_r_squared_of_zero(self):
        result = summary([1, 1, 1], [1, 0, 0], intercept=False)
        self.assertEqual((result.f, result.adjusted_r_squared), (1, 0))

    def test_a_y_that_is_constant_up_to_rounding(self):
        for weights in None, range(1, 11):
            y = [(v + 0.1) - v for v in range(1, 11)]
            result = summary(range(1, 11), y, weights=weights)
            statistics = [result.r_squared, result.f, result.f_p, *result.terms[0][3:5]]
            self.assertEqual(statistics, [None] * 5)

    def test_residuals_below_the_14th_digit_keep_their_errors(self):
        jitter = [1, 3, 0, 2, 4]
        y = [float(f"170000000{k}.0000{j}") for k, j in enumerate(jitter)]
        result, scaled = summary(range(5), y), summary(range(5), jitter)
        self.assertEqual(result.a_stderr, [5e-06])
        self.assertAlmostEqual(result.residual_sd * 1e5, scaled.residual_sd)
        term, [point] = result.terms[0], result.predict([2])
        self.assertEqual([term.t, term.p, result.f], [None] * 3)
        self.assertTrue(term.low < term.high and point.low < point.high)
        constant_fit = summary(range(5), [float(f"1700000000.0000{j}") for j in jitter])
        self.assertEqual(
            (constant_fit.a_stderr, constant_fit.r_squared), ([5e-06], None)
        )

    def test_perfect_fit_tolerance_for_inexact_y(self):
        x, residuals = [0, 0, 1, 1], [1, -1, 1, -1]
        for residual_size, has_f_test in (
            (Decimal("1.3e-14"), True),
            (Decimal("0.7e-14"), False),
        ):
            result = summary(
                x, [2 * v - 1 + s * residual_size for v, s in zip(x, residuals)]
            )
            self.assertEqual(result.f is not None, has_f_test)

    def test_perfect_fit_tolerance_after_refinement(self):
        X = [[int(j == k) for j in range(13)] for k in range(13)] * 2
        for exponent, sd in (499, 2.0**-499), (501, 0):  # Each residual is 2**-power.
            y = [1 + F(s, 2**exponent) for s in (1, -1) for _ in range(13)]
            result = summary(X, y, intercept=False)
            self.assertEqual(result.residual_sd, sd * 2**0.5)

    def test_surface_with_only_rounding_error(self):
        X = [[p / 7, q / 3, p * q / 21] for p in range(6) for q in range(6)]
        for weights in None, [10.0**k for k in range(36)]:
            result = summary(X, [2 * p + 3 * q + 0.1 for p, q, _ in X], weights=weights)
            self.assertEqual((result.terms[2].p, result.r_squared), (None, 1))

    def test_small_residuals_and_large_integers_keep_their_statistics(self):
        x, residuals = [1, 2, 3, 4], [1, -1, -1, 1]  # Orthogonal to x and to 1.
        result = summary(x, [v / 3 + s * 1e-11 for v, s in zip(x, residuals)])
        self.assertAlmostEqual(result.residual_sd * 1e11, 2**0.5, places=4)
        result = summary(x, [10**18 + v + s for v, s in zip(x, residuals)])
        self.assertEqual((result.f, result.r_squared), (2.5, 5 / 9))
