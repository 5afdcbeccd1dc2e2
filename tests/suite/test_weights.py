"""Weights redefine E, and the coefficients are still correctly rounded."""

import itertools
import random
import unittest
from fractions import Fraction as F

from linreg import fit, predict, simple_fit, summary
from tests.reference import (
    dot_vectors,
    draw_points,
    fit_by_projection,
    make_design_columns,
    to_fractions,
)


def get_statistics(result):
    return result.a, result.b, result.a_stderr, result.b_stderr, result.r_squared


class Weights(unittest.TestCase):
    def test_by_hand(self):
        for container_type in list, iter, tuple:
            line = simple_fit([0, 1, 2], [1, 1, 4], weights=container_type([1, 4, 1]))
            self.assertEqual(repr(line), "(1.5, 0.0)")

    def test_integer_weights_equal_repeated_rows(self):
        rng = random.Random(1)
        for m, intercept in itertools.product([1, 2, 5, 9, 21], [True, False]):
            X, y = draw_points(rng, m + 9, m, ["typed", "raw", "integer"])
            w = [0] + [rng.randint(1, 4) for _ in y[1:]]
            rows = [i for i, count in enumerate(w) for _ in range(count)]
            repeated = fit(
                [X[i] for i in rows], [y[i] for i in rows], intercept=intercept
            )
            self.assertEqual(fit(X, y, intercept=intercept, weights=w), repeated)

    def test_squared_weights_are_scaled_rows(self):
        rng = random.Random(2)
        for m in 1, 3, 13:
            X, y = draw_points(rng, m + 5, m)
            roots = [F(rng.random()) for _ in y]
            rows = [
                [s * v for v in row]
                for s, row in zip(roots, zip(*make_design_columns(X)))
            ]
            scaled = [s * v for s, v in zip(roots, to_fractions(y))]
            (*a, b), _ = fit_by_projection(rows, scaled, intercept=False)
            self.assertEqual(fit(X, y, weights=[s * s for s in roots]), (a, b))

    def test_float_weights_are_read_like_any_column(self):
        rng = random.Random(3)
        x, y = ([rng.randint(0, 99) for _ in range(9)] for _ in "xy")
        for w in [rng.random() for _ in x], [rng.randint(1, 99) / 100 for _ in x]:
            p = [v / sum(to_fractions(w)) for v in to_fractions(w)]
            dx = [v - dot_vectors(p, x) for v in x]
            weighted_dx = [u * v for u, v in zip(p, dx)]
            a = dot_vectors(weighted_dx, y) / dot_vectors(weighted_dx, dx)
            line = float(a), float(dot_vectors(p, y) - a * dot_vectors(p, x))
            self.assertEqual(simple_fit(x, y, weights=w), line)

    def test_scale_changes_neither_coefficients_nor_errors(self):
        rng = random.Random(4)
        for m in 2, 13:
            X, y = draw_points(rng, 18, m)
            w = [F(rng.randint(1, 9), rng.randint(1, 9)) for _ in y]
            original, scaled = (
                summary(X, y, weights=[k * v for v in w]) for k in (1, 10)
            )
            self.assertEqual(
                (get_statistics(original), original.terms),
                (get_statistics(scaled), scaled.terms),
            )
            self.assertAlmostEqual(scaled.residual_sd / original.residual_sd, 10**0.5)

    def test_a_point_of_weight_zero_is_never_read(self):
        X, y = [[1], [None], [2], [3], ["?"]], [2, float("nan"), 4, 9, 0]
        result = summary(X, y, weights=[1, 0, 1, 1, 0.0])
        self.assertEqual(
            get_statistics(result), get_statistics(summary([1, 2, 3], [2, 4, 9]))
        )

    def test_large_weight_constrains_the_line_to_its_point(self):
        for large_weight in 1e30, 1e300, 10**2000:
            w = [large_weight, 1, 1, 1]
            self.assertEqual(
                simple_fit([0.1, 0.2, 0.3, 0.4], [1, 2, 2, 5], weights=w)[0], 75 / 7
            )
            # From the first point, dx dy sums to 1.7, dx dx to 14, and dy dy to 0.21.
            x, y = [2018.1, 2019.1, 2020.1, 2021.1], [0, 0.1, 0.2, 0.4]
            self.assertEqual(simple_fit(x, y, weights=w)[0], 17 / 140)
            result = summary(x, [0.3, 0.4, 0.5, 0.7], weights=w)
            self.assertAlmostEqual(result.residual_sd**2, (0.21 - 1.7**2 / 14) / 2)

    def test_large_weights_constrain_a_fit_of_any_size(self):
        rng = random.Random(5)
        for m, root in itertools.product([2, 13], [10**6, 10**40]):
            X, y = draw_points(rng, m + 5, m, ["typed"])
            roots = [root, root] + [1] * (m + 3)
            rows = [
                [s * v for v in row]
                for s, row in zip(roots, zip(*make_design_columns(X)))
            ]
            scaled = [s * v for s, v in zip(roots, to_fractions(y))]
            (*a, b), _ = fit_by_projection(rows, scaled, intercept=False)
            self.assertEqual(fit(X, y, weights=[s * s for s in roots]), (a, b))
            self.assertAlmostEqual(predict(X, a, b)[0], y[0])

    def test_column_of_ones_acts_as_the_intercept(self):
        X = [[x, 1] for x in (0.1, 0.2, 0.3, 0.4)]
        actual = fit(X, [1, 2, 2, 5], intercept=False, weights=[1e30, 1, 1, 1])
        self.assertEqual(actual, ([75 / 7, -1 / 14], 0))

    def test_table_notes_that_weights_are_relative(self):
        self.assertIn("scatter", str(summary([0, 1, 2], [1, 1, 4], weights=[1, 4, 1])))
