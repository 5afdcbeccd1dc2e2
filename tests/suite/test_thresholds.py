"""A case on either side of each constant in the rule for collinear columns.

Most columns are built from signs h = +-1 and a pattern that is orthogonal to
them, so that each variance can be calculated by hand.
"""

import random
import unittest
from array import array
from decimal import Decimal as D
from fractions import Fraction as F

from linreg import CollinearityError, fit

CENT = D("0.01")
TINY = F(1, 10**9)  # Gives an exact column a tiny step, and changes nothing else.


def make_rows(make_row, pattern=(0, 1)):
    """Return make_row(h, e, g) for all signs h and g, and each e of the pattern."""
    return [make_row(h, e, g) for h in (-1, 1) for g in (-1, 1) for e in pattern]


class Thresholds(unittest.TestCase):
    def assert_threshold(self, make_table, rejected, accepted):
        """Assert that `fit` raises for make_table(rejected), but not for `accepted`."""
        X = make_table(rejected)
        with self.assertRaises(CollinearityError):
            fit(X, [0] * len(X))
        X = make_table(accepted)
        self.assertEqual(fit(X, [0] * len(X)), ([0] * len(X[0]), 0))

    def test_14_digits_of_the_magnitude(self):
        def make_table(difference):
            return make_rows(lambda h, e, g: [1 + h * difference])

        self.assert_threshold(make_table, D("0.9e-14"), D("1.1e-14"))

    def test_10_digits_of_the_standard_deviation(self):
        def make_table(difference):
            return make_rows(lambda h, e, g: [h, h + g * difference])

        self.assert_threshold(make_table, D("0.9e-10"), D("1.1e-10"))

    def test_eighths_are_exact_and_sixteenths_are_not(self):
        for number_type in float, D:

            def make_table(denominator, number_type=number_type):
                return make_rows(
                    lambda h, e, g: [h, 1000 * h + number_type(e) / denominator]
                )

            self.assert_threshold(make_table, 16, 8)

    def test_integer_floats_are_exact_up_to_2_to_the_53(self):
        self.assert_threshold(
            lambda maximum: [[maximum - 2], [maximum]], 2.0**53 + 2, 2.0**53
        )

    def test_variance_in_steps_of_1e5(self):
        def make_table(amplitude):  # The variance in steps is amplitude**2 + 1/4.
            return make_rows(lambda h, e, g: [h, (amplitude * h + e) * CENT])

        self.assert_threshold(make_table, 317, 316)

    def test_half_a_step_of_error_for_each_column(self):
        def make_table(pattern):  # With two columns, its variance may be 1/2.
            return make_rows(lambda h, e, g: [h, (1000 * h + e) * CENT], pattern)

        self.assert_threshold(make_table, [1, -1] * 2 + [0] * 5, [1, -1] * 2 + [0] * 3)

    # In the next three tests the partial VIF is 1000**2 / (1/4), so the smaller bound
    # may be 40.

    def test_the_bound_from_a_nearly_constant_column(self):
        def make_table(mean):  # N = mean**2 + 1
            return make_rows(
                lambda h, e, g: [mean + h + g * TINY, (1000 * h + e) * CENT]
            )

        self.assert_threshold(make_table, 6, 7)

    def test_the_bound_from_the_step_ratio(self):
        # The step ratio is (amplitude / 1000)**2. The 1 makes the quantization step 1.
        # It is too small for an offset, but lowers the bound from 40 to 36. The
        # third column is a factor with a large N.
        def make_table(amplitude):
            return make_rows(
                lambda h, e, g: [amplitude * h + 1, (1000 * h + e) * CENT, 600 + g],
                pattern=(-1, 1, 0, 0, 0, 0, 0, 0),
            )

        self.assert_threshold(make_table, 5900, 6100)

    def test_factor_that_matches_the_slope(self):
        def make_table(t):  # The slope is 1/1000.
            return make_rows(
                lambda h, e, g: [10_000 * h + e * TINY, (1000 * h + e) * CENT, t + g]
            )

        self.assert_threshold(make_table, 1050, 1048)
        self.assert_threshold(make_table, 948, 950)

    def test_offset_pair_needs_no_margin_on_the_step_ratio(self):
        def make_table(amplitude):
            # The partial VIF is 2000**2, and the step ratio (amplitude / 1000)**2.
            return make_rows(
                lambda h, e, g: [10**9 + 1 + amplitude * h, (1000 * h + e) * CENT]
            )

        self.assert_threshold(make_table, 1_990_000, 2_010_000)

    def test_offset_pair_needs_a_partial_vif_of_1e5(self):
        # The residual variance is 10/9, so the partial VIF is 1 + 0.9 amplitude**2.
        # The other three columns only raise the rounding variance, to 5/4.
        def make_table(amplitude):
            return make_rows(
                lambda h, e, g: [7 + h, (amplitude * h + e) * CENT, g, g * h, g * e],
                pattern=(-2, -1, 0, 0, 0, 0, 0, 1, 2),
            )

        self.assert_threshold(make_table, 334, 333)

    def test_offset_pair_must_exceed_300_times_the_n_of_a_factor(self):
        # The partial VIF is 2000**2, the slope 1/1000, and N (1000 / amplitude)**2 + 1.
        def make_table(amplitude):
            return make_rows(
                lambda h, e, g: [
                    10**9 + 1 + 10_000 * h,
                    (1000 * h + e) * CENT,
                    1000 + g * amplitude,
                ]
            )

        self.assert_threshold(make_table, F("8.7"), F("8.6"))

    def test_three_columns_and_an_offset_keep_the_margin(self):
        def make_table(amplitude):
            # The partial VIF is 2000**2, and the step ratio amplitude**2 / 2e6.
            return make_rows(
                lambda h, e, g: [
                    10**9 + 1 + amplitude * h,
                    g,
                    (1000 * (h + g) + e) * CENT,
                ]
            )

        self.assert_threshold(make_table, 8900, 9000)

    def test_12_candidates(self):
        rng = random.Random(1)
        amounts = [rng.uniform(1, 900) for _ in range(60)]

        def make_table(column_count):
            return [
                [round(k * (1 + j / 37), 3) for j in range(column_count)]
                for k in amounts
            ]

        self.assert_threshold(make_table, 12, 13)

    def test_quantization_step_is_gcd_of_largest_values(self):
        def make_table(coarse_count):
            # The largest coarse_count values have one decimal, and the others two.
            decimal_places = [1] * coarse_count + [2] * (20 - coarse_count)
            return [
                [k, round(k / 0.03, p)]
                for k, p in zip(range(21, 1, -1), decimal_places)
            ]

        self.assert_threshold(make_table, 8, 7)

    def test_quantization_step_of_a_float32(self):
        def make_table(pattern):  # u is 1.9 of these units, so the variance may be 1.8.
            return make_rows(
                lambda h, e, g: [h, (15_938_355 + 10_000 * h + e) / 2**23], pattern
            )

        self.assert_threshold(make_table, [2, -2, 0, 0, 0], [2, -2, 0, 0])

    def test_a_float32_to_14_digits(self):
        float32_rows = [array("f", [v, v / 100]) for v in (31.4, 9.4, 51.4, 27.1, 60.3)]

        def make_table(error):
            return [[v * (1 + error) for v in row] for row in float32_rows]

        self.assert_threshold(make_table, 0.8e-14, 1.2e-14)

    def test_unit_slope_within_twice_its_uncertainty(self):
        # The partial VIF is 2000**2, so the slope may be 1/1000 from 1 or from -1.
        def make_table(amplitude):
            return make_rows(
                lambda h, e, g: [
                    1000 + amplitude * h + g * TINY,
                    (1000 * h + e) * CENT,
                ]
            )

        for sign in 1, -1:
            self.assert_threshold(make_table, sign * F("10.009"), sign * F("10.011"))
            self.assert_threshold(make_table, sign * F("9.991"), sign * F("9.989"))

    def test_printed_float32_needs_two_long_values(self):
        # The columns differ by 0.3 or less, and float32's spacing there is about 1.
        def make_table(outliers):
            pairs = [[12.37, 12.67], [48.15, 48.05], [77.81, 77.61], [25.09, 25.39]]
            return pairs + [[v, v] for v in outliers]

        for accepted in (
            [8765432],
            [8765430, 7654320],  # These have 6 digits.
            [8765432, 7654321.1],  # The second is not a float32.
        ):
            self.assert_threshold(make_table, [8765432, 7654321], accepted)
