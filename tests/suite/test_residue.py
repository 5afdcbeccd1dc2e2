"""A case on either side of each condition in the rule for rounding residue."""

import unittest
from fractions import Fraction as F
from math import cos, pi, sin
from unittest.mock import patch

from linreg import CollinearityError, fit
from linreg._conditioning import residue
from tests.corpus import is_rejected

ULP = 2.0**-50
CURRENTS = [i * 1e-12 for i in (-22, 11, -46, 57, -83, 5, 31, 64)]


def make_harmonics(column):
    """Return quarterly harmonics, with `column` in place of the Nyquist sine."""
    return [
        [sin(pi * t / 2), cos(pi * t / 2), value, cos(pi * t)]
        for t, value in enumerate(column)
    ]


class Cancellation(unittest.TestCase):
    def test_root_mean_square_between_1e_18_and_1e_10(self):
        # The root mean square is half of the one value that is not 0.
        for exponent, expected in (-59, False), (-58, True), (-33, True), (-32, False):
            self.assertEqual(is_rejected([0, 0, 0, 2.0**exponent]), expected)

    def test_a_tenth_of_the_values_are_zero(self):
        self.assertTrue(is_rejected([0] + [ULP] * 9))
        self.assertFalse(is_rejected([0] + [ULP] * 10))

    def test_at_most_four_significant_bits(self):
        self.assertTrue(is_rejected([0, 15 * ULP, -13 * ULP]))
        self.assertFalse(is_rejected([0, 17 * ULP, -19 * ULP]))

    def test_half_of_the_nonzero_values_are_short(self):
        self.assertTrue(is_rejected([0, ULP, 17 * ULP]))
        self.assertFalse(is_rejected([0, ULP, 17 * ULP, 19 * ULP]))

    def test_fractions_are_exact(self):
        self.assertFalse(is_rejected([0, 0, F(ULP)]))

    def test_weights_play_no_part(self):
        for weights in [1e30, 1, 1], [1, 1, 1e30]:
            with self.assertRaisesRegex(CollinearityError, "^x is zero"):
                fit([0, ULP, -ULP], [1, 2, 4], weights=weights)

    def test_rescaled_column_is_fitted(self):
        self.assertEqual(fit([v / ULP for v in (0, ULP, -ULP)], [1, 3, -1]), ([2], 1))


class NyquistSine(unittest.TestCase):
    def test_root_mean_square_between_1e_18_and_1e_8(self):
        pattern = [1, 1, 1, 1, -1, -1, -1, -1]
        for size, expected in (
            (0.9e-18, False),
            (1.1e-18, True),
            (0.9e-8, True),
            (1.1e-8, False),
        ):
            X = make_harmonics(size * sign for sign in pattern)
            self.assertEqual(is_rejected(X), expected)

    def test_rescaled_column_is_fitted(self):
        currents = [100 * i for i in CURRENTS]  # A few nanoamperes.
        self.assertTrue(is_rejected(make_harmonics(currents)))
        self.assertFalse(is_rejected(make_harmonics(i * 1e9 for i in currents)))

    def test_range_must_include_zero(self):
        self.assertTrue(is_rejected(make_harmonics(CURRENTS)))
        self.assertFalse(is_rejected(make_harmonics(map(abs, CURRENTS))))

    def test_each_of_the_other_harmonics_is_required(self):
        X = make_harmonics(CURRENTS)
        for j in 0, 1, 3:
            self.assertFalse(is_rejected([row[:j] + row[j + 1 :] for row in X]))

    def test_other_unit_mean_square_is_no_nyquist_cosine(self):
        X = make_harmonics(CURRENTS)
        column = [2, 0, 0, 0, 0, 2, 0, 0]
        self.assertFalse(is_rejected([[*row[:3], v] for row, v in zip(X, column)]))

    def test_exact_columns_are_no_sine_and_cosine(self):
        # Two indicators, each with a mean square of 1/2.
        X = [[t < 4, t % 4 < 2, v, (-1) ** t] for t, v in enumerate(CURRENTS)]
        self.assertFalse(is_rejected(X))

    def test_harmonics_are_searched_at_most_once(self):
        X = make_harmonics(map(abs, CURRENTS))
        X = [[*row, row[2] ** 2 * 1e10] for row in X]
        for rows, weights, expected_count in [
            (X, None, 1),
            (X, [1e30] + [1] * 7, 1),
            (make_harmonics(range(8)), None, 0),
        ]:
            wrapped = residue._has_harmonics
            with patch.object(residue, "_has_harmonics", wraps=wrapped) as search:
                fit(rows, range(8), weights=weights)
            self.assertEqual(search.call_count, expected_count)
