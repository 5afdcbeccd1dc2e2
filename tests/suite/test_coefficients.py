"""A fit raises ValueError exactly when rounding its coefficients spoils predictions."""

import unittest
from fractions import Fraction as F

from linreg import fit, predict, simple_fit
from tests.reference import fit_by_projection

RESPONSE = [3, 1, 4, 1, 5, 9]


class RepresentableCoefficients(unittest.TestCase):
    def test_accepted_fit_predicts_like_the_centred_fit(self):
        accepted_exponents = []
        for exponent in range(16):
            centred = [[k, k * k] for k in range(6)]
            shifted = [[t, t * t] for t in range(10**exponent, 10**exponent + 6)]
            try:
                predictions = predict(shifted, *fit(shifted, RESPONSE))
            except ValueError:
                continue
            accepted_exponents.append(exponent)
            for p, q in zip(
                predictions, predict(centred, *fit_by_projection(centred, RESPONSE))
            ):
                self.assertLess(abs(p - q), 2)  # The size of the residuals.
        self.assertEqual(accepted_exponents[:8], [*range(8)])
        self.assertNotIn(15, accepted_exponents)

    # On a perfect line of slope 1, each prediction has the rounding error of b.

    def test_tolerance_of_a_thousandth_of_the_standard_deviation(self):
        x = [10**18 - 1, 10**18 + 1]  # y's standard deviation is 1.
        accepted_y, rejected_y = (
            [-1 + shift, 1 + shift] for shift in (F(9, 10_000), F(11, 10_000))
        )
        self.assertEqual(simple_fit(x, accepted_y), (1, -1e18))
        self.assertRaisesRegex(ValueError, "precision", simple_fit, x, rejected_y)

    def test_fast_path_does_not_skip_an_error(self):
        x = [3 * 10**13 - 1, 3 * 10**13 + 1]  # Floats there are 1/256 apart.
        y = [-1 + F(1, 600), 1 + F(1, 600)]
        self.assertRaisesRegex(ValueError, "precision", simple_fit, x, y)

    def test_tolerance_of_the_rounding_error_of_y(self):
        x = [2**100 + 2**50 - 1, 2**100 + 2**50 + 1]  # y is 2**50, or 11.3 / 1e-14.
        accepted_y, rejected_y = (
            [2**50 - 1 + shift, 2**50 + 1 + shift] for shift in (11, 12)
        )
        self.assertEqual(simple_fit(x, accepted_y), (1, -(2.0**100)))
        self.assertRaisesRegex(ValueError, "precision", simple_fit, x, rejected_y)
