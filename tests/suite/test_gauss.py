"""`gauss` rationalizes each float, and then eliminates exactly."""

import itertools
import math
import operator
import random
import re
import unittest
from decimal import Decimal
from fractions import Fraction as F
from itertools import chain
from unittest.mock import patch

from linreg import fit, gauss
from linreg._conditioning.estimate import compute_determinant_condition
from linreg._exact import systems
from tests import import_optional
from tests.reference import dot_vectors

np = import_optional("numpy")


def read_entry(entry):
    [value] = gauss.solve([[1]], [entry])
    return value


class Entries(unittest.TestCase):
    def test_thirds(self):
        self.assertEqual(gauss.solve([[1 / 2, 1 / 3], [1, -1]], [2, -1]), [2, 3])

    def test_decimals_of_up_to_12_digits(self):
        self.assertEqual(read_entry(0.123456789017), F("0.123456789017"))
        self.assertEqual(read_entry(6.022e23), 6022 * 10**20)
        self.assertEqual(read_entry(0.1234567890173), F.from_float(0.1234567890173))

    def test_integers_below_1e14(self):
        # This matrix is rejected once one of its integers counts as rounded.
        for sign in 1, -1:
            below, above = (sign * (1e14 + k) for k in (-1, 1))
            A = [[below, below], [below, below - sign]]
            self.assertEqual(gauss.solve(A, [below, below]), [1, 0])
            with self.assertRaisesRegex(gauss.SingularMatrixError, "rounding"):
                gauss.solve([[below, below], [below, above]], [below, below])

    def test_a_vandermonde_matrix_in_calendar_years(self):
        # The last unknown is the fourth difference of y, -1.5, over 4!.
        A = [[float(year) ** j for j in range(5)] for year in range(2015, 2020)]
        self.assertEqual(gauss.solve(A, [3.1, 4.5, 4.9, 6.2, 8.8])[-1], F(-1, 16))

    def test_denominators_up_to_1000(self):
        self.assertEqual(read_entry(-1 / 999), F(-1, 999))
        self.assertEqual(read_entry(math.nextafter(0.001, 1)), F(1, 1000))
        self.assertEqual(read_entry(1 / 1001), F.from_float(1 / 1001))

    def test_quotients_below_a_million(self):
        self.assertEqual(read_entry(2_999_999 / 3), F(2_999_999, 3))
        for entry in 3_000_001 / 3, -3_000_001 / 3:
            self.assertEqual(read_entry(entry), F.from_float(entry))

    def test_quotients_within_1e_15(self):
        inside, outside = (1 + k * math.ulp(1) for k in (4, 5))
        self.assertEqual(
            (read_entry(inside), read_entry(outside)), (1, F.from_float(outside))
        )
        self.assertEqual(read_entry(math.pi * 1e-20), F.from_float(math.pi * 1e-20))


class Steps(unittest.TestCase):
    def test_ints_stay_exact(self):
        rows = [[3, 1, 1], [1, 2, 0]]
        gauss.eliminate(rows)
        self.assertEqual(rows, [[3, 1, 1], [0, F(5, 3), F(-1, 3)]])
        self.assertEqual(gauss.back_substitute(rows), [F(2, 5), F(-1, 5)])
        self.assertEqual(gauss.back_substitute([[3, 1]]), [F(1, 3)])

    def test_a_singular_system_of_ints(self):
        with self.assertRaisesRegex(gauss.SingularMatrixError, "column 2"):
            gauss.eliminate([[3, 2, 1, 1], [1, 5, 7, 1], [4, 7, 8, 1]])

    def assert_type_error(self, location, step, rows, *args):
        original = repr(rows)
        pattern = rf"^{re.escape(location)} .*ints.*Fractions.*gauss\.solve"
        self.assertRaisesRegex(TypeError, pattern, step, rows, *args)
        self.assertEqual(repr(rows), original)

    def test_inexact_entry_at_any_index_raises_type_error(self):
        for i, j in itertools.product(range(2), range(3)):
            for entry in 0.1, 2.0, Decimal(2), "2", None:
                rows, location = [[2, 1, 3], [0, 3, 5]], f"rows[{i}][{j}]"
                rows[i][j] = entry
                self.assert_type_error(location, gauss.eliminate, rows)
                self.assert_type_error(location, gauss.back_substitute, rows)
                for k in range(2):
                    self.assert_type_error(location, gauss.choose_pivot, rows, k)
                    self.assert_type_error(location, gauss.clear_column, rows, k)

    def test_floats_outside_the_pivot_column_raise_type_error(self):
        rows = [[3, 0.1, 1], [1, 0.7, 2]]
        self.assert_type_error("rows[0][1]", gauss.clear_column, rows, 0)

    def test_conversion_in_the_hint_gives_exact_rows(self):
        lists = [[3, 0.1, 1], [1, 0.7, 2]]
        matrices = [lists, tuple(map(tuple, lists))]
        if np:
            matrices.append(np.array(lists))
        for rows in matrices:
            with self.assertRaises(TypeError) as caught:
                gauss.clear_column(rows, 0)
            [code] = re.findall(r"rows = (.*\])", str(caught.exception))
            rows = eval(code, {"Fraction": F, "rows": rows})
            gauss.clear_column(rows, 0)
            self.assertEqual(rows, [[3, F(1, 10), 1], [0, F(2, 3), F(5, 3)]])

    def test_back_substitution_raises_until_the_rows_are_eliminated(self):
        rows = [[2, 1, 3], [1, 3, 5]]
        with self.assertRaisesRegex(ValueError, r"triangular.*rows\[1\].*eliminate"):
            gauss.back_substitute(rows)
        gauss.eliminate(rows)
        self.assertEqual(gauss.back_substitute(rows), [F(4, 5), F(7, 5)])

    def test_nonzero_entry_anywhere_below_the_diagonal_raises_value_error(self):
        for j, i in itertools.combinations(range(3), 2):
            rows = [[1, 2, 3, 4], [0, 5, 6, 7], [0, 0, 8, 9]]
            rows[i][j] = F(-1, 10**30)
            with self.assertRaisesRegex(ValueError, rf"triangular.*rows\[{i}\]"):
                gauss.back_substitute(rows)

    def test_solve_and_inverse_do_not_check_their_rows_again(self):
        with patch.object(systems, "is_builtin_fraction") as check_entry:
            gauss.solve([[2, 1], [1, 3]], [3, 5])
            gauss.inverse([[2, 1], [1, 3]])
        check_entry.assert_not_called()

    def test_singular_float_matrix_raises_type_error(self):
        rows = [[1, 0.1, 1], [3, 0.3, 2]]
        self.assert_type_error("rows[0][1]", gauss.eliminate, rows)

    def test_float_right_hand_side_raises_type_error(self):
        rows = [[1, 2, 5.5], [0, 2, 4]]
        self.assert_type_error("rows[0][2]", gauss.back_substitute, rows)

    def test_tuple_row_raises_type_error(self):
        self.assert_type_error("rows[1]", gauss.eliminate, [[2, 1, 3], (1, 3, 5)])

    @unittest.skipUnless(np, "needs numpy")
    def test_numpy_arrays_and_integers_raise_type_error(self):
        array = np.array([[2, 1, 3], [1, 3, 5]])
        for location, rows in [
            ("rows[0]", array),
            ("rows[0][0]", [list(row) for row in array]),
            ("rows[0][0]", [list(map(F, row)) for row in array]),
        ]:
            self.assert_type_error(location, gauss.eliminate, rows)
            self.assert_type_error(location, gauss.back_substitute, rows)
            self.assert_type_error(location, gauss.choose_pivot, rows, 0)
            self.assert_type_error(location, gauss.clear_column, rows, 0)
        self.assertEqual(gauss.solve(array[:, :2], array[:, 2]), [F(4, 5), F(7, 5)])

    def test_the_zeros_of_a_banded_matrix_are_not_multiplied(self):
        n, band = 30, {-1: -1, 0: 2, 1: -1}
        A = [[band.get(i - j, 0) for j in range(n)] for i in range(n)]
        with patch.object(F, "__mul__", autospec=True, side_effect=F.__mul__) as mul:
            inverse = gauss.inverse(A)
        self.assertEqual(inverse[0], [F(n - j, n + 1) for j in range(n)])
        self.assertLess(mul.call_count, 3 * n**2)  # With the zeros it is n**3 / 2.


class Singular(unittest.TestCase):
    def test_message_mentions_floats_only_if_the_matrix_has_one(self):
        for entry in 4, F(4), Decimal(4), 4.0:
            A = [[1, 2], [2, entry]]
            for function, *args in (gauss.inverse, A), (gauss.solve, A, [1, math.pi]):
                with self.assertRaisesRegex(ValueError, "column 1") as caught:
                    function(*args)
                mentions_floats = "float" in str(caught.exception).lower()
                self.assertEqual(mentions_floats, type(entry) is float)

    def test_overdetermined_system_points_to_fit(self):
        for row_count in 4, 1000:
            A, rhs = [[1, i, i * i] for i in range(row_count)], range(row_count)
            with self.assertRaisesRegex(ValueError, "^A .*more rows") as caught:
                gauss.solve(A, rhs)
            self.assertEqual(re.findall(r"\d+", str(caught.exception)), ["3"])
            self.assertIn("fit(A, rhs, intercept=False)", str(caught.exception))
            self.assertEqual(fit(A, rhs, intercept=False), ([0, 1, 0], 0))

    def test_a_row_that_is_twice_another(self):
        rng = random.Random(1)
        for _ in range(200):
            row = [rng.random(), rng.randint(1, 40) / rng.randint(1, 40)]
            with self.assertRaisesRegex(gauss.SingularMatrixError, "column 1"):
                gauss.inverse([row, [2 * entry for entry in row]])

    def test_markov_chains(self):
        rng = random.Random(2)
        for _ in range(200):
            counts = [[rng.randint(1, 9) for _ in range(3)] for _ in range(3)]
            A = [
                [int(i == j) - k / sum(row) for j, k in enumerate(row)]
                for i, row in enumerate(counts)
            ]
            with self.assertRaisesRegex(gauss.SingularMatrixError, "column 2"):
                gauss.inverse(A)


def draw_circuit(rng, n):
    """Return the conductances among n nodes, none of which is grounded."""
    A = [[0] * n for _ in range(n)]
    for i, j in itertools.combinations(range(n), 2):
        A[i][j] = A[j][i] = -1 / rng.randint(100, 9999)
    for i, row in enumerate(A):
        row[i] = -sum(row)
    return A


def draw_eigenvalue_shift(rng, _):
    p, q, r = (rng.uniform(1, 9) for _ in "pqr")
    eigenvalue = (p + r) / 2 + math.hypot((p - r) / 2, q)
    return [[p - eigenvalue, q], [q, r - eigenvalue]]


def draw_collinear_moments(rng, n):
    x = [rng.uniform(0, 50) for _ in range(3 * n)]
    columns = x, [2.54 * v for v in x], [1] * len(x)
    return [[dot_vectors(u, w) / len(x) for w in columns] for u in columns]


class Rounding(unittest.TestCase):
    def test_mathematically_singular_matrix_raises(self):
        rng = random.Random(3)
        for draw_matrix in [
            draw_circuit,
            draw_eigenvalue_shift,
            draw_collinear_moments,
        ] * 50:
            A = draw_matrix(rng, rng.randint(3, 6))
            self.assertRaises(gauss.SingularMatrixError, gauss.inverse, A)
            self.assertRaises(gauss.SingularMatrixError, gauss.solve, A, [1] * len(A))

    def test_grounded_circuit_is_solved(self):
        rng = random.Random(4)
        for _ in range(50):
            A = [row[1:] for row in draw_circuit(rng, rng.randint(3, 6))[1:]]
            for voltage in gauss.solve(A, map(sum, A)):
                self.assertAlmostEqual(voltage, 1, places=12)

    def test_rows_and_columns_of_any_scale(self):
        A = [[math.sqrt(2) * 1e-80, 1e80], [1e-80, math.pi * 1e80]]
        x = [f"{float(v):.6e}" for v in gauss.solve(A, [1, 1])]
        self.assertEqual(x, ["6.220347e+79", "1.203101e-81"])

    def test_condition_number_limit(self):
        # For [[1, 1], [1, 1 + d]], the condition number is 4 / d + 2.
        rejected, accepted = ([[1, 1], [1, 1 + d]] for d in (3.9e-13, 4.1e-13))
        self.assertRaisesRegex(ValueError, "rounding", gauss.inverse, rejected)
        self.assertEqual(gauss.solve(accepted, [1, 1]), [1, 0])

    def test_matrix_without_floats_is_not_checked(self):
        A, root = [[1, 1], [1, 1 + F(1, 10**20)]], math.sqrt(2)
        self.assertEqual(gauss.solve(A, [root, root]), [root, 0])

    def test_the_inverse_of_hilberts_matrix_in_fractions_or_quotients(self):
        # Its condition number is over the limit. The inverse's entries sum to n**2.
        n = 12
        for one in F(1), 1.0:
            H = [[one / (i + j + 1) for j in range(n)] for i in range(n)]
            inverse = gauss.inverse(H)
            self.assertEqual((inverse[0][0], sum(map(sum, inverse))), (n**2, n**2))

    def test_a_typed_matrix_is_checked_if_its_right_hand_side_is_rounded(self):
        # The determinant is -0.01, so the condition number is 4e14.
        A = [[999999.9, 999999.8], [999999.8, 999999.7]]
        self.assertEqual(gauss.solve(A, [0.1, 0.1]), [1, -1])
        with self.assertRaisesRegex(gauss.SingularMatrixError, "rounding"):
            gauss.solve(A, [math.sqrt(2), 0.1])

    def test_typed_entries_and_quotients_skip_the_condition_number(self):
        with patch.object(gauss, "compute_determinant_condition") as compute_condition:
            self.assertEqual(gauss.solve([[0.1, 1 / 3], [1, 0]], [1.1, 1.0]), [1, 3])
        compute_condition.assert_not_called()

    def test_rounded_floats_are_eliminated_once(self):
        with patch.object(gauss, "eliminate", wraps=gauss.eliminate) as eliminate:
            gauss.solve([[math.pi, 1], [1, math.e]], [1, 2])
        eliminate.assert_called_once()

    def test_decimal_condition_number_matches_the_exact_one(self):
        rng = random.Random(5)
        for draw_matrix in [
            draw_circuit,
            draw_eigenvalue_shift,
            draw_collinear_moments,
        ] * 30:
            A = [list(map(F, row)) for row in draw_matrix(rng, rng.randint(3, 6))]
            A[0][0] = A[0][0] * rng.choice([0, 2, 1 + F(1, 10**13)])
            scales = [F(10) ** rng.randint(-60, 60) for _ in A]
            A = [[s * v for v in row] for s, row in zip(scales, A)]
            products = map(operator.mul, chain(*A), chain(*zip(*gauss.inverse(A))))
            ratio = F(compute_determinant_condition(A)) / sum(map(abs, products))
            self.assertAlmostEqual(ratio, 1, places=12)

    def test_entries_that_span_more_than_50_orders_of_magnitude(self):
        # A is a permuted triangular matrix, so each pivot adds 1 to the sum.
        A = [[-3, 3e-20, 0], [3, -2e60, -2e-40], [2e-60, 0, 0]]
        A = [[F(math.pi * v) for v in row] for row in A]
        self.assertAlmostEqual(compute_determinant_condition(A), 3)

    def test_zero_decimal_pivot_gives_an_infinite_condition_number(self):
        A = [[F(1), F(1)], [F(1), 1 + F(1, 10**60)]]
        self.assertEqual(compute_determinant_condition(A), math.inf)
