"""A CollinearityError names the dependent columns, in `columns` and in its message."""

from array import array
from decimal import Decimal as D
from math import cos, pi, sin

from linreg import CollinearityError, explain, fit, simple_fit, summary
from tests import require_packages
from tests.corpus import round_trip_text
from tests.error_assertions import ErrorTestCase
from tests.error_inputs import PQ, RESPONSE, Y, np

CELSIUS = 11.234, 15.871, 19.406, 22.958, 27.113, 31.642, 8.316
CELSIUS_KELVIN = [[c, c + 273.15] for c in (20.1, 20.4, 21.3, 22.7, 23.2)]
CELSIUS_FAHRENHEIT = [
    (27.53, 81.56),
    (8.83, 47.89),
    (14.56, 58.21),
    (22.96, 73.34),
    (11.87, 53.36),
    (19.42, 66.96),
]
KM = 5, 12.5, 42.2, 100, 160.9, 233.1, 301.7
KM_MILES = [[k, round(k / 1.609344, 4)] for k in KM[:5]]
ADDENDS = (1.1, 2.2), (3.3, 0.7), (5.9, 4.1), (2.4, 8.3), (7.7, 0.6)
CANCELLATION = [[p, (p + q) - p - q] for p, q in ADDENDS]


class ConstantColumns(ErrorTestCase):
    error_type = CollinearityError

    def test_constant_x(self):
        with self.assert_error((0,), "x is constant"):
            simple_fit([0.1] * 3, [1, 2, 4])

    def test_x_constant_up_to_rounding(self):
        with self.assert_error((0,), "constant", "rounding"):
            simple_fit([0.3, 0.1 + 0.2, 0.3], [1, 2, 3])

    def test_x_constant_at_positive_weights(self):
        with self.assert_error((0,), "constant", has_weights=True):
            simple_fit([1, 1, 2], [1, 2, 3], weights=[1, 1, 0])

    def test_constant_column(self):
        with self.assert_error((1,), "constant", "intercept"):
            fit([[1, 5], [2, 5], [3, 5], [4, 5]], Y)

    def test_zero_column_through_the_origin(self):
        with self.assert_error((1,), "all zeros", has_intercept=False):
            fit([[1, 0], [2, 0]], [1, 2], intercept=False)

    def test_zero_x_through_the_origin(self):
        with self.assert_error((0,), "x is all zeros", has_intercept=False):
            fit([0, 0, 0], [1, 2, 4], intercept=False)

    def test_label_of_a_constant_column(self):
        with self.assert_error((1,), "'q'"):
            fit([PQ(k, 5) for k in Y], Y)

    def test_label_of_a_constant_column_with_weights(self):
        with self.assert_error((1,), "'q'", has_weights=True):
            fit([PQ(k, 5) for k in Y], Y, weights=[1, 2, 3, 4])


class DependentColumns(ErrorTestCase):
    error_type = CollinearityError

    def test_dummy_for_every_category(self):
        with self.assert_error((0, 1, 2), "intercept"):
            fit([[1, 0, 0], [0, 1, 0], [0, 0, 1]] * 2, RESPONSE[:6])

    def test_duplicate_dummy(self):
        with self.assert_error((0, 3), "drop"):
            fit([[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]] * 2, RESPONSE[:6])

    def test_celsius_and_kelvin(self):
        with self.assert_error((0, 1), "collinear", "rounding"):
            fit(CELSIUS_KELVIN, RESPONSE[:5])

    def test_celsius_and_kelvin_in_summary(self):
        with self.assert_error((0, 1), "collinear", "rounding"):
            summary(CELSIUS_KELVIN, RESPONSE[:5])

    def test_celsius_and_kelvin_in_explain(self):
        with self.assert_error((0, 1), "collinear", "rounding"):
            explain(CELSIUS_KELVIN, RESPONSE[:5])

    def test_celsius_and_kelvin_in_float32_rows(self):
        with self.assert_error((0, 1), "rounding"):
            fit([array("f", row) for row in CELSIUS_KELVIN], RESPONSE[:5])

    @require_packages(np)
    def test_celsius_and_kelvin_in_a_float32_array(self):
        with self.assert_error((0, 1), "rounding"):
            fit(np.float32(CELSIUS_KELVIN), RESPONSE[:5])

    def test_kelvin_with_fewer_decimals(self):
        with self.assert_error((0, 1), "rounding"):
            fit([[c, round(c + 273.15, 2)] for c in CELSIUS], RESPONSE)

    def test_kelvin_with_more_decimals(self):
        kelvin = 281.482913, 295.037261, 288.914375, 303.226048, 276.651907, 299.378524
        with self.assert_error((0, 1), "rounding"):
            fit([[k, round(k - 273.15, 2)] for k in kelvin], RESPONSE[:6])

    def test_celsius_and_kelvin_with_a_steady_pressure(self):
        pressures = 1.0128, 1.0131, 1.0125, 1.0134, 1.0129, 1.0127, 1.0133
        X = [[c, round(c + 273.15, 2), p] for c, p in zip(CELSIUS, pressures)]
        with self.assert_error((0, 1), "rounding"):
            fit(X, [6, 7, 10, 11, 14, 15, 4])

    def test_feet_and_yards_as_printed_float32(self):
        feet = 31.824146, 42.979004, 66.60105, 285.10498, 130.57742, 186.3517
        yards = 10.608049, 14.326334, 22.20035, 95.034996, 43.52581, 62.117237
        X = list(zip(feet, yards))
        with self.assert_error((0, 1), "rounding"):
            fit(X, RESPONSE[:6])

    def test_kilograms_and_pounds_at_three_levels(self):
        X = [[kg, round(kg * 2.20462, 2)] for kg in (50, 70, 100) * 2]
        with self.assert_error((0, 1), "rounding"):
            fit(X, [10.1, 14.3, 19.8, 9.9, 14.1, 20.2])

    def test_converted_units_with_an_indicator(self):
        X = [[k, round(k / 1.609344, 4), k == 100] for k in KM[:6]]
        with self.assert_error((0, 1), "rounding"):
            fit(X, RESPONSE[:6])

    def test_temperatures_with_a_timestamp(self):
        X = [[1700000000 + 60 * i, *row] for i, row in enumerate(CELSIUS_FAHRENHEIT)]
        with self.assert_error((1, 2), "rounding"):
            fit(X, [1, 3, 2, 5, 4, 6])

    def test_temperatures_with_a_column_of_ones(self):
        X = [[1, *row] for row in CELSIUS_FAHRENHEIT]
        with self.assert_error((0, 1, 2), "collinear", has_intercept=False):
            fit(X, [1, 3, 2, 5, 4, 6], intercept=False)

    def test_days_and_years_with_a_date(self):
        days = 6100, 29000, 14321, 9876, 21007, 17555
        X = [[d, round(d / 365.25, 2), 20260101 + 3 * i] for i, d in enumerate(days)]
        with self.assert_error((0, 1), "rounding"):
            fit(X, RESPONSE[:6])

    def test_rounded_shares(self):
        parts = (1, 2, 4), (5, 1, 1), (2, 7, 2), (3, 3, 7), (6, 5, 2), (1, 1, 1)
        X = [[round(p / sum(row), 5) for p in row] for row in parts]
        with self.assert_error((0, 1, 2), "rounding"):
            fit(X, RESPONSE[:6])

    def test_kilometres_and_miles(self):
        with self.assert_error((0, 1), "rounding"):
            fit(KM_MILES, RESPONSE[:5])

    def test_kilometres_and_miles_with_a_large_weight(self):
        with self.assert_error((0, 1), "rounding", has_weights=True):
            fit(KM_MILES, RESPONSE[:5], weights=[1e30, 1, 2, 3, 4])

    def test_kilometres_and_miles_as_decimals(self):
        with self.assert_error((0, 1), "rounding"):
            fit([[D(str(v)) for v in row] for row in KM_MILES], RESPONSE[:5])

    def test_float32_saved_with_15_digits(self):
        rows = [array("f", [v, v / 100]) for v in (31.4, 9.4, 51.4, 27.1, 60.3)]
        X = [round_trip_text(row) for row in rows]
        with self.assert_error((0, 1), "rounding"):
            fit(X, [1, 4, 2, 8, 5])

    def test_three_units_of_distance(self):
        X = [[k, round(k / 1.609344, 3), round(k / 1.852, 3)] for k in KM]
        with self.assert_error((0, 1), "rounding"):
            fit(X, RESPONSE)


class RoundingResidue(ErrorTestCase):
    error_type = CollinearityError

    def test_nyquist_sine(self):
        X = [[f(pi * t / k) for k in (2, 1) for f in (sin, cos)] for t in range(12)]
        with self.assert_error((2,), "zero up to rounding", "Drop", "rescale"):
            fit(X, RESPONSE[:6] * 2)

    def test_nyquist_sine_of_times_saved_with_15_digits(self):
        for month_count in 36, 144:
            T = round_trip_text(1949 + i / 12 for i in range(month_count))
            X = [
                [f(2 * pi * k * t) for k in range(1, 7) for f in (sin, cos)] for t in T
            ]
            with self.assert_error((10,), "zero up to rounding", "Drop", "rescale"):
                fit(X, [i * i % 7 for i in range(month_count)])

    def test_cancellation_error(self):
        with self.assert_error((1,), "zero up to rounding", "Drop", "rescale"):
            fit(CANCELLATION, RESPONSE[:5])

    def test_cancellation_error_in_summary(self):
        with self.assert_error((1,), "zero up to rounding"):
            summary(CANCELLATION, RESPONSE[:5])

    def test_cancellation_error_in_explain(self):
        with self.assert_error((1,), "zero up to rounding"):
            explain(CANCELLATION, RESPONSE[:5])

    def test_cancellation_error_in_a_labelled_column(self):
        with self.assert_error((1,), "'q'", "zero up to rounding"):
            fit(map(PQ._make, CANCELLATION), RESPONSE[:5])

    def test_cancellation_error_in_simple_fit(self):
        with self.assert_error((0,), "x is zero up to rounding"):
            simple_fit([u for _, u in CANCELLATION], RESPONSE[:5])
