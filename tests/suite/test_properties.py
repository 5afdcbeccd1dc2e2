"""Seeded tests of properties that hold for any data."""

import random
import unittest
from fractions import Fraction as F

from linreg import (
    CollinearityError,
    covariance,
    fit,
    gauss,
    mean,
    moment_matrix,
    moment_vector,
    predict,
    simple_fit,
    squared_error,
)
from tests.reference import (
    dot_vectors,
    draw_column,
    draw_points,
    fit_by_projection,
    make_design_columns,
    to_fractions,
)


def generate_problems(seed, problem_count, max_variables=5):
    rng = random.Random(seed)
    for _ in range(problem_count):
        m = rng.randint(1, max_variables)
        yield draw_points(rng, m + rng.randint(2, 8), m)


def capture_outcome(function, *args):
    try:
        return function(*args)
    except (ValueError, OverflowError) as error:
        return type(error), getattr(error, "columns", None)


class Properties(unittest.TestCase):
    def test_fit_agrees_with_orthogonal_projection(self):
        for X, y in generate_problems(1, 120):
            for intercept in True, False:
                expected = fit_by_projection(X, y, intercept)
                self.assertEqual(fit(X, y, intercept=intercept), expected)

    def test_simple_fit_is_fit_with_one_column(self):
        def fit_one_column(x, y):
            [a], b = fit([[v] for v in x], y)
            return a, b

        rng, outcome_types = random.Random(2), set()
        for _ in range(400):
            n = rng.randint(0, 6)
            x, y = draw_column(rng, n), draw_column(rng, n)
            if rng.random() < 0.5:  # From clearly varying to exactly constant.
                relative_range = 10.0 ** rng.randint(-18, -11)
                x = [x[0] * (1 + relative_range * rng.random()) for _ in x]
            result = capture_outcome(simple_fit, x, y)
            self.assertEqual(result, capture_outcome(fit_one_column, x, y))
            outcome_types.add(result[0])
        self.assertLess({ValueError, CollinearityError}, outcome_types)

    def test_row_order_is_irrelevant(self):
        rng = random.Random(3)
        for X, y in generate_problems(3, 60, max_variables=14):
            shuffled = rng.sample(list(zip(X, y)), len(y))
            self.assertEqual(fit(*zip(*shuffled)), fit(X, y))

    def test_typed_lines_without_error_recover_their_coefficients(self):
        rng = random.Random(4)
        for _ in range(500):
            a, b = (F(rng.randint(-999, 999), 10 ** rng.randint(0, 3)) for _ in "ab")
            x = [F(k, 10) for k in rng.sample(range(-500, 500), 5)]
            y = [float(a * v + b) for v in x]
            self.assertEqual(simple_fit(map(float, x), y), (float(a), float(b)))

    def test_derivatives_vanish_at_the_exact_solution(self):
        for X, y in generate_problems(5, 50):
            c = gauss.solve(moment_matrix(X), moment_vector(X, y))
            columns = make_design_columns(X)
            r = [
                yi - dot_vectors(c, row)
                for yi, row in zip(to_fractions(y), zip(*columns))
            ]
            # Eq. (1-6) for each variable, then Eq. (1-7) for the column of ones.
            self.assertEqual([-2 * dot_vectors(u, r) for u in columns], [0] * len(c))

    def test_a_matrix_times_its_inverse_is_the_identity(self):
        rng = random.Random(6)
        for _ in range(60):
            size = rng.randint(1, 6)
            # Shuffled rows of a diagonally dominant matrix: invertible, with swaps.
            A = [
                [9 if i == j else rng.choice([0, 0, 1, F(-2, 3)]) for j in range(size)]
                for i in rng.sample(range(size), size)
            ]
            columns = list(zip(*gauss.inverse(A)))
            identity = [[i == j for j in range(size)] for i in range(size)]
            self.assertEqual(
                [[dot_vectors(row, u) for u in columns] for row in A], identity
            )

    def test_moments_match_their_definitions(self):
        for X, y in generate_problems(7, 60, max_variables=12):
            n, columns, ys = len(y), make_design_columns(X), to_fractions(y)
            M = [[dot_vectors(u, w) / n for w in columns] for u in columns]
            self.assertEqual(moment_matrix(X), M)
            self.assertEqual(mean(y), sum(ys) / n)
            dx, dy = ([v - sum(u) / n for v in u] for u in (columns[0], ys))
            self.assertEqual(
                covariance([row[0] for row in X], y), dot_vectors(dx, dy) / n
            )

    def test_predictions_and_error_are_rounded_once(self):
        rng = random.Random(8)
        for X, y in generate_problems(8, 60):
            *a, b = c = draw_column(rng, len(X[0]) + 1)
            f = [
                dot_vectors([to_fractions([v])[0] for v in c], row)
                for row in zip(*make_design_columns(X))
            ]
            r = [yi - fi for yi, fi in zip(to_fractions(y), f)]
            self.assertEqual(predict(X, a, b), [float(v) for v in f])
            self.assertEqual(squared_error(X, y, a, b), float(dot_vectors(r, r)))
