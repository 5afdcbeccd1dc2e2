"""A SingularMatrixError says why the matrix is singular, with a hint that works."""

import unittest
from fractions import Fraction as F
from math import cos, sin, sqrt

from linreg import gauss
from tests.error_assertions import ErrorTestCase


def make_circuit(p, q, r):
    """Return the matrix of three ungrounded nodes joined by conductances p, q and r."""
    return [[p + r, -p, -r], [-p, p + q, -q], [-r, -q, q + r]]


def make_markov_matrix(p, q):
    """Return I - P for two states, singular if p is 0.9999 and q is 0.9998."""
    return [[1 - p, -0.0001], [-0.0002, 1 - q]]


def make_projection(c, s):
    """Return the projection onto the unit vector (c, s)."""
    return [[c * c, c * s], [c * s, s * s]]


def make_hilbert(one):
    """Return the Hilbert matrix of order 12. `one` is 1 for floats, or Fraction(1)."""
    return [[one / (i + j + 1) for j in range(12)] for i in range(12)]


class NoPivot(ErrorTestCase):
    error_type = gauss.SingularMatrixError

    def test_integers_of_order_3(self):
        with self.assert_error("matrix", "column 2"):
            gauss.solve([[1, 2, 3], [4, 5, 6], [7, 8, 9]], [1, 0, 0])

    def test_integers_of_order_2(self):
        with self.assert_error("matrix", "column 1"):
            gauss.solve([[1, 2], [2, 4]], [1, 1])

    def test_typed_decimals(self):
        with self.assert_error("matrix", "singular", "column 1"):
            gauss.solve([[0.1, 0.3], [0.7, 2.1]], [1, 1])

    def test_quotients_with_a_doubled_row(self):
        with self.assert_error("matrix", "no solution, or many"):
            gauss.solve([[6 / 19, 1], [12 / 19, 2]], [1, 3])

    def test_one_third(self):
        with self.assert_error("matrix", "column 1"):
            gauss.solve([[1, 1 / 3], [3, 1]], [1, 3])

    def test_differences_of_decimals(self):
        with self.assert_error("matrix", "column 1"):
            gauss.solve([[1 - 0.7, -0.3], [-0.4, 1 - 0.6]], [1, 3])

    def test_square_root_with_a_doubled_row(self):
        with self.assert_error("matrix", "column 1"):
            gauss.solve([[sqrt(18), 1], [2 * sqrt(18), 2]], [1, 3])

    def test_float_read_as_a_nearby_integer(self):
        with self.assert_error("matrix", "read as", "Fraction(v)"):
            gauss.solve([[1, 1], [1, 1 + 2**-50]], [2, 3])


class SingularUpToRounding(ErrorTestCase):
    error_type = gauss.SingularMatrixError

    def test_ungrounded_circuit(self):
        with self.assert_error("matrix", "round"):
            gauss.solve(make_circuit(1 / 100, 1 / 120, 1 / 220), [0.001, 0, 0])

    def test_quotient_with_a_large_denominator(self):
        with self.assert_error("matrix", "rounding"):
            gauss.solve([[1 / 600, 1], [1 / 1200, 0.5]], [1, 1])

    def test_markov_chain_with_cancellation(self):
        with self.assert_error("matrix", "round", "Fraction('0.1')"):
            gauss.solve(make_markov_matrix(0.9999, 0.9998), [1, 2])

    def test_projection_matrix(self):
        with self.assert_error("matrix", "rounding", "Fractions"):
            gauss.inverse(make_projection(cos(1), sin(1)))

    def test_hilbert_matrix_with_a_rounded_right_hand_side(self):
        with self.assert_error("matrix", "rounding", "Fractions"):
            gauss.solve(make_hilbert(1), map(sum, make_hilbert(1)))


class FractionHints(unittest.TestCase):
    def test_regular_matrix_is_solved_from_fractions(self):
        H = make_hilbert(F(1))
        self.assertEqual(gauss.solve(H, map(sum, H)), [1] * 12)
        A = [[1, 1], [1, F(1 + 2**-50)]]
        self.assertEqual(gauss.solve(A, [2, 3]), [2 - 2**50, 2**50])

    def test_singular_matrix_has_no_pivot_in_fractions(self):
        with self.assertRaisesRegex(gauss.SingularMatrixError, "column 2"):
            gauss.inverse(make_circuit(F(1, 100), F(1, 120), F(1, 220)))
        with self.assertRaisesRegex(gauss.SingularMatrixError, "column 1"):
            gauss.solve(make_markov_matrix(F("0.9999"), F("0.9998")), [1, 2])
