"""Dependent columns are reported and full-rank data is fitted, at any rounding."""

import itertools
import pickle
import random
import unittest
from array import array
from fractions import Fraction as F
from math import exp, inf, log
from unittest.mock import patch

from linreg import CollinearityError, fit, predict
from tests.corpus import round_trip_text
from tests.reference import draw_points, fit_by_projection

RESPONSE = [3, 1, 4, 1, 5, 9]

# Values with a small variance for their mean: a date, a timestamp and a latitude.
NEARLY_CONSTANT_GENERATORS = [
    lambda rng: 20240301 + rng.randrange(28),
    lambda rng: 1_700_000_000 + rng.randrange(86400),
    lambda rng: round(rng.uniform(35.6, 35.7), 4),
]


def make_response(X):
    return [RESPONSE[i % 6] for i in range(len(X))]


def round_to_float32(row):
    return array("f", row).tolist()


def draw_shares(rng, part_count, decimal_places):
    parts = [rng.random() for _ in range(part_count)]
    return [round(p / sum(parts), decimal_places) for p in parts]


def draw_total_and_parts(rng, part_count, decimal_places, total_decimal_places=2):
    parts = [rng.uniform(0, 900) for _ in range(part_count)]
    return [
        round(sum(parts), total_decimal_places),
        *(round(p, decimal_places) for p in parts),
    ]


class DependentData(unittest.TestCase):
    def get_dependent_columns(self, X):
        with self.assertRaises(CollinearityError) as caught:
            fit(X, make_response(X))
        return caught.exception.columns

    def test_float_powers_of_large_numbers_until_the_offset_is_subtracted(self):
        self.get_dependent_columns(
            [[(2000 + t / 7) ** k for k in range(1, 7)] for t in range(20)]
        )
        X = [[(t / 7) ** k for k in range(1, 7)] for t in range(20)]
        self.assertEqual(
            fit(X, make_response(X)), fit_by_projection(X, make_response(X))
        )

    def test_rounded_values_until_they_are_passed_as_fractions(self):
        X = [[round(v / 1000), v] for v in (1000.001, 2000.002, 3000.004, 4000.004)]
        self.assertEqual(self.get_dependent_columns(X), (0, 1))
        X = [[F(str(v)) for v in row] for row in X]
        self.assertEqual(fit(X, [0, 0, 1, 0]), ([-1_000_001, 1000], 0))

    def test_computed_columns_that_are_nearly_equal(self):
        rng = random.Random(2)
        pairs, y = draw_points(rng, 20, 2, ["raw"])
        X = [[p, p + 1e-9 * q] for p, q in pairs]
        self.assertEqual(fit(X, y), fit_by_projection(X, y))
        self.assertEqual(
            self.get_dependent_columns([[p, p + 1e-11 * q] for p, q in pairs]), (0, 1)
        )

    def test_timestamp_or_date_is_not_reported(self):
        rng = random.Random(8)
        row_generators = [
            lambda k: [round(k, 2), round(k * 1.8 + 32, 2)],
            lambda k: [k, k + 273.15],
            lambda k: [round(k, 4), round(k + 273.15, 2)],
            lambda k: [round(k * 600), round(round(k * 600) / 365.25, 2)],
            lambda k: draw_shares(rng, 2, 5),
        ]
        for make_row, draw_value, n in itertools.product(
            row_generators, NEARLY_CONSTANT_GENERATORS, [8, 12, 40]
        ):
            X = [[draw_value(rng), *make_row(rng.uniform(0, 50))] for _ in range(n)]
            self.assertEqual(self.get_dependent_columns(X), (1, 2))

    def test_column_near_the_slope_does_not_hide_a_dependence(self):
        rng = random.Random(10)
        for decimal_places in [3, 4, 5] * 5:
            celsius = [rng.uniform(0, 35) for _ in range(20)]
            X = [[round(c, decimal_places), round(c + 273.15, 2)] for c in celsius]
            pressures = [round(rng.gauss(1.013, 0.01), 3) for _ in X]
            self.assertEqual(
                self.get_dependent_columns([[*u, p] for u, p in zip(X, pressures)]),
                (0, 1),
            )

    def test_printed_float32_step_does_not_hide_a_dependence(self):
        # With the spacing of float32 as its step, each column is too coarse to test.
        X = [[(9_000_001 + 320 * h + e) / 10**6, h] for h in (-1, 1) for e in (0, 1)]
        self.assertEqual(self.get_dependent_columns(X), (0, 1))

    def test_the_error_survives_pickling(self):
        error = CollinearityError("collinear", (0, 1))
        copy = pickle.loads(pickle.dumps(error))
        self.assertEqual((str(copy), copy.columns), (str(error), (0, 1)))

    def test_dependence_in_any_column_order(self):
        rng = random.Random(1)
        row_generators = [
            lambda p, q: [p, p],
            lambda p, q: [p, p * 2.54],
            lambda p, q: [p, p * 1.8 + 32],
            lambda p, q: [p, q, p + q],
            lambda p, q: [p, float(f"{p / 7:.12g}")],  # Saved with 12 digits.
            lambda p, q: [1.7e9 + p * 1e4, 1.7e9 + p * 1e4 + q / 7, q / 7],
            lambda p, q: [(p + 0.3) - p + 1000],
        ]
        for _ in range(150):
            make_row, independent_count = rng.choice(row_generators), rng.randint(0, 9)
            pairs, _ = draw_points(rng, 25, 2, ["integer", "typed", "raw"])
            others, _ = draw_points(rng, 25, independent_count + 1)
            rows = [
                other_values[1:] + make_row(*pair)
                for pair, other_values in zip(pairs, others)
            ]
            order = rng.sample(range(len(rows[0])), len(rows[0]))
            expected = tuple(j for j, k in enumerate(order) if k >= independent_count)
            with self.subTest(generator=row_generators.index(make_row), order=order):
                X = [[row[k] for k in order] for row in rows]
                self.assertEqual(self.get_dependent_columns(X), expected)

    def test_dependence_among_independent_columns_of_any_precision(self):
        rng = random.Random(1)
        row_generators = [
            lambda k: draw_shares(rng, 3, 6),
            lambda k: draw_shares(rng, 20, 6),
            lambda k: round_to_float32(draw_shares(rng, 4, 17)),
            lambda k: round_trip_text(
                round_to_float32([log(k), log(q := rng.uniform(5, 9)), log(k * q)])
            ),
            lambda k: draw_total_and_parts(rng, 3, 2),
            lambda k: draw_total_and_parts(rng, 15, 2),
            lambda k: draw_total_and_parts(rng, 3, 5),
            lambda k: draw_total_and_parts(rng, 3, 17),
            lambda k: [round(k, 6), round(k / 1.609344, 2)],
            lambda k: [k, round(k / 1.609344, 3)],
            lambda k: [round(k), round(round(k) / 1.609344, 3)],
            lambda k: [round(k / 1.609344, 3), round(k / 1.852, 3)],
            lambda k: [round(v, 3) for v in (k, 2 * k + k * k % 99, k * k % 99)],
        ]
        for index, make_row in enumerate(row_generators * 3):
            decimal_places = rng.sample([0, 1, 2, 6, 9, 17], rng.randint(0, 4))
            constant_generators = rng.sample(
                NEARLY_CONSTANT_GENERATORS, rng.randint(0, 1)
            )
            X = [
                [round(rng.uniform(0, 9999), p) for p in decimal_places]
                + make_row(rng.uniform(1, 900))
                + [draw_value(rng) for draw_value in constant_generators]
                for _ in range(60)
            ]
            with self.subTest(
                generator=index % len(row_generators), decimal_places=decimal_places
            ):
                start, stop = len(decimal_places), len(X[0]) - len(constant_generators)
                self.assertEqual(self.get_dependent_columns(X), (*range(start, stop),))

    def test_valid_product_does_not_hide_a_dependence(self):
        rng = random.Random(7)
        pairs = [
            (NEARLY_CONSTANT_GENERATORS[0](rng), round(rng.uniform(0, 99), 2))
            for _ in range(40)
        ]
        X = [[t, x, t * x, *draw_shares(rng, 3, 5)] for t, x in pairs]
        self.assertEqual(self.get_dependent_columns(X), (3, 4, 5))

    def test_one_of_several_dependences_is_reported(self):
        rng = random.Random(2)
        X = [[v for _ in range(4) for v in draw_shares(rng, 4, 6)] for _ in range(60)]
        self.assertIn(
            self.get_dependent_columns(X), [(*range(j, j + 4),) for j in (0, 4, 8, 12)]
        )


class FullRankData(unittest.TestCase):
    def assert_fits(self, X, y=None):
        y = y or make_response(X)
        self.assertEqual(fit(X, y), fit_by_projection(X, y))

    def test_exact_powers(self):
        T = [2015 + F(i, 12) for i in range(8)]
        X = [[t, t**2, t**3, t**4] for t in T]
        self.assertEqual(fit(X, [(12 * (t - 2015)) ** 4 for t in T])[0][3], 20736.0)

    def test_integer_powers_of_large_numbers(self):
        years = range(2000, 2020)
        X = [[t**k for k in range(1, 15)] for t in years]
        a, b = fit(X, [t**14 - 3 * t + 5 for t in years])
        self.assertEqual((a, b), ([-3] + [0] * 12 + [1], 5))

    def test_nearly_dependent_integers(self):
        for B in 10**10, 10**20, 10**100:
            X = [[1, B, 0], [0, 1, B], [0, 0, 1]]
            self.assertEqual(fit(X, [1, 0, 0], intercept=False), ([1, 0, 0], 0))
            X = [[B * k, B * k + k % 2] for k in range(5)]
            self.assertEqual(fit(X, [0, 1, 0, 1, 0]), ([-1, 1], 0))

    def test_nearly_dependent_bidiagonal_matrix_of_12_columns(self):
        # Each row is x[i] + B x[i + 1], so the inverse holds B**11.
        entries = {0: 1, 1: 10**40}
        X = [[entries.get(j - i, 0) for j in range(12)] for i in range(12)]
        unit_vector = [1] + [0] * 11
        self.assertEqual(fit(X, unit_vector, intercept=False), (unit_vector, 0))

    def test_typed_powers(self):
        X = [[k / 10, k**2 / 100, k**3 / 1000] for k in range(30, 36)]
        self.assert_fits(X, [1.2, 1.9, 3.1, 3.8, 4.1, 3.9])

    def test_products_with_a_date_a_timestamp_or_a_latitude(self):
        days = 20240301, 20240308, 20240315, 20240322, 20240329, 20240305
        x = 12.34, 56.78, 91.01, 23.45, 67.89, 44.44
        self.assert_fits([[t, v, t * v] for t, v in zip(days, x)], [1, 4, 2, 8, 5, 7])
        rng = random.Random(6)
        for draw_value in NEARLY_CONSTANT_GENERATORS * 10:
            pairs = [(draw_value(rng), round(rng.uniform(0, 99), 2)) for _ in range(20)]
            self.assert_fits([round_trip_text([t, v, t * v]) for t, v in pairs])

    def test_a_centred_interaction(self):
        x = 12.3, 187.6, 95.1, 140.2, 33.8, 61.7, 170.4, 118.9
        X = [[u, t, round((u - 20) * t, 1)] for u, t in zip(x, [2023, 2024] * 4)]
        self.assert_fits(X, [27.7, 462.9, 193.25, 344.5, 70.52, 148.29, 343.77, 291.34])

    def test_centred_products(self):
        rng = random.Random(9)
        factors = [*NEARLY_CONSTANT_GENERATORS, lambda rng: rng.randint(2022, 2024)]
        factors.append(lambda rng: round(rng.gauss(293, 0.2), 2))
        designs = itertools.product(factors, [20, 100, -273.15], [1, 2], [12, 40])
        for draw_value, centre, decimal_places, n in designs:
            pairs = [
                (round(rng.uniform(0, 200), decimal_places), draw_value(rng))
                for _ in range(n)
            ]
            with self.subTest(
                t=pairs[0][1], centre=centre, decimal_places=decimal_places, n=n
            ):
                X = [[x, t, (x - centre) * t] for x, t in pairs]
                self.assert_fits(X)
                self.assert_fits(
                    [[x, t, round(product, decimal_places)] for x, t, product in X]
                )

    def test_a_factor_near_1(self):
        T = 1.00003, 0.99992, 1.00008, 0.99997, 1.00001, 0.99995
        x = 12.34, 56.78, 91.01, 23.45, 67.89, 44.44
        self.assert_fits([[t, v, t * v] for t, v in zip(T, x)], [1, 4, 2, 8, 5, 7])

    def test_share_with_its_logit(self):
        proportions = 0.4412, 0.4637, 0.4871, 0.5023, 0.5218, 0.5409, 0.5586
        self.assert_fits(
            [[p, log(p / (1 - p))] for p in proportions], [1, 4, 2, 8, 5, 7, 6]
        )

    def test_one_large_round_value(self):
        X = [[12.37, 12.67], [48.15, 50.65], [103.42, 103.42], [77.81, 79.01]]
        self.assert_fits([*X, [25.09, 25.59], [5e7, 5e7]], [1, 4, 2, 8, 5, 7])

    def test_interaction_at_five_points(self):
        pairs = zip((12.31, 25.47, 18.02, 21.96, 15.58), range(2019, 2024))
        self.assert_fits([[x, t, x * t] for x, t in pairs], [3.1, 5.2, 4.4, 5.0, 3.9])

    def test_too_large_for_a_float32(self):
        def make_strict_array(code, values):  # An array that raises on overflow.
            float32_values = array(code, values)
            if inf in float32_values:
                raise OverflowError
            return float32_values

        X = [[1e40, 1.0001], [2e40, 2.0003], [3e40, 2.9998], [4e40, 4.0002]]
        X.append([5e40, 4.9997])
        for array_type in array, make_strict_array:
            with patch("linreg._conditioning.quantization.array", array_type):
                self.assert_fits(X, [1, 3, 2, 5, 4])

    def test_typed_eighths_are_exact(self):
        self.assert_fits([[1000 * k, 1000 * k + k % 2 / 8] for k in range(6)])

    def test_powers_saved_as_text(self):
        x = 315.42, 320.17, 326.05, 331.9, 338.61, 345.33, 352.78, 360.04
        X, y = [[v, v**2, v**3] for v in x], [1, 3, 4, 4, 5, 7, 11, 16]
        self.assert_fits(X, y)
        for format_spec in ".15g", ".4f":
            self.assert_fits(
                [[float(format(v, format_spec)) for v in row] for row in X], y
            )

    def test_curves_in_typed_x(self):
        rng = random.Random(3)
        for _ in range(60):
            start, decimal_places = rng.choice([0.5, 10, 100, 1000]), rng.randint(1, 4)
            x = [round(start + rng.uniform(0, 30), decimal_places) for _ in range(15)]
            powers = range(1, rng.randint(3, 5))
            self.assert_fits([[v**k for k in powers] for v in x])
            self.assert_fits([round_trip_text(v**k for k in powers) for v in x])
            self.assert_fits([[v, log(v), v * v] for v in x])

    def test_a_spectrum(self):
        P = [(1 + i / 3, k / 9) for i in range(7) for k in range(10)]
        X = [[round(p * exp(-((j / 20 - q) ** 2)), 5) for j in range(20)] for p, q in P]
        self.assert_fits(X, [round(10 * p * q, 2) for p, q in P])

    def test_a_spectrum_of_100_channels_predicts(self):
        rng = random.Random(4)
        bands = [[exp(-(((j - c) / 40) ** 2)) for j in range(100)] for c in (9, 50, 80)]
        amounts = [[rng.random() for _ in bands] for _ in range(160)]
        X = [
            [
                round(sum(p * q for p, q in zip(row, absorbances)), 5)
                for absorbances in zip(*bands)
            ]
            for row in amounts
        ]
        a, b = fit(X[1:], [row[0] for row in amounts[1:]])
        self.assertAlmostEqual(predict(X[:1], a, b)[0], amounts[0][0], places=3)

    def test_residuals_above_the_quantization_step(self):
        rng = random.Random(5)
        km = [round(rng.uniform(1, 900), 3) for _ in range(30)]
        self.assert_fits([[k, round(k / 1.609 + rng.gauss(0, 0.005), 3)] for k in km])

    def test_fractional_frequency(self):
        frequencies = [float(f"10000000.000{k:02}") for k in (12, 17, 9, 21, 19)]
        X = [[i, f / frequencies[0] - 1] for i, f in enumerate(frequencies)]
        self.assert_fits(X, [1, 4, 2, 8, 5])

    def test_picoamperes_with_a_coded_factor(self):
        pairs = zip([-1, 1, -1, 1, -1], [-22, 11, -46, 57, -83])
        X = [[s, i * 1e-12] for s, i in pairs]
        self.assert_fits(X, [1.1, 2.3, 0.4, 3.2, -0.5])

    def test_richardson_extrapolation(self):
        X = [[h**2, h**4] for h in (1 / 512, 1 / 1024, 1 / 2048, 1 / 4096)]
        self.assert_fits(X, [1.4, 1.1, 1.03, 1.01])
