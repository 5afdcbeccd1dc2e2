"""Inputs that other libraries get wrong, with results calculated by hand."""

import copy
import unittest
from array import array
from collections import deque, namedtuple
from decimal import Decimal as D
from fractions import Fraction as F

from linreg import (
    covariance,
    fit,
    gauss,
    mean,
    moment_matrix,
    moment_vector,
    predict,
    simple_fit,
    squared_error,
    summary,
)

X = [[1, 0], [0, 1], [1, 1], [2, 1]]
Y = [3, 4, 6, 8]


class Results(unittest.TestCase):
    def assert_returns(self, function, *args, expected, **options):
        """Compare by repr, which distinguishes -0.0 from 0.0 and 1 from 1.0."""
        original_args = copy.deepcopy(args)
        self.assertEqual(repr(function(*args, **options)), repr(expected))
        self.assertEqual(repr(args), repr(original_args))

    def test_two_variables(self):
        self.assert_returns(fit, X, Y, expected=([2.0, 3.0], 1.0))
        self.assert_returns(
            moment_vector, X, Y, expected=[F(25, 4), F(18, 4), F(21, 4)]
        )

    def test_typed_decimals(self):
        x, y = [0.1, 0.2, 0.3, 0.4], [0.3, 0.6, 0.9, 1.2]
        self.assert_returns(simple_fit, x, y, expected=(3.0, 0.0))
        self.assert_returns(predict, x, 3.0, 0.0, expected=y)
        self.assert_returns(squared_error, x, y, 3.0, 0.0, expected=0.0)
        M = [[F(41, 300), F(3, 10)], [F(3, 10), F(1)]]
        self.assert_returns(moment_matrix, [[0.1], [0.2], [0.6]], expected=M)

    def test_fixed_point_reading_is_limited_to_15_digits(self):
        self.assertEqual(mean([0.1, 99999999999999.9]), 5 * 10**13)
        self.assertEqual(mean([0.1, 1e14]), (F.from_float(0.1) + 10**14) / 2)
        self.assertEqual(mean([0.1, -1e14]), (F.from_float(0.1) - 10**14) / 2)
        self.assertEqual(mean([0.1 + 0.2]), F.from_float(0.1 + 0.2))
        self.assertEqual(mean([1.6e-19, 3.2e-19]), F(24, 10**20))
        self.assertEqual(mean([1.23e-307]), F(123, 10**309))

    def test_divides_by_n(self):
        self.assert_returns(covariance, [1, 2, 3], [2, 4, 9], expected=F(7, 3))
        self.assert_returns(covariance, [1], [2], expected=F(0))

    def test_columns_of_very_different_scale(self):
        X = [[120000, 0.02], [450000, 0.05], [300000, 0.01], [800000, 0.04]]
        self.assert_returns(fit, X, [33, 96, 41, 121], expected=([0.0001, 1000.0], 1.0))

    def test_millisecond_timestamps(self):
        x = [1_700_000_000_000 + 1000 * k for k in range(5)]
        self.assert_returns(
            simple_fit, x, [3, 5, 7, 9, 11], expected=(0.002, -3399999997.0)
        )

    def test_microsecond_timestamps_in_floats(self):
        x = [1.7e15 + k for k in range(3)]
        self.assert_returns(simple_fit, x, [0, 1, 2], expected=(1.0, -1.7e15))

    def test_integers_above_2_to_the_53(self):
        x = [17 * 10**17 + 100 * k for k in range(4)]
        self.assert_returns(simple_fit, x, [0, 1, 2, 3], expected=(0.01, -1.7e16))
        self.assertEqual(mean([2**53 + 1, 0.5]), F(2**54 + 3, 4))

    def test_cubic_in_years(self):
        X = [[t, t**2, t**3] for t in range(2018, 2025)]
        y = [(t - 2020) ** 3 for t in range(2018, 2025)]
        self.assert_returns(
            fit, X, y, expected=([12241200.0, -6060.0, 1.0], -8242408000.0)
        )

    def test_squares_overflow(self):
        x = [2.0**600, 2.0**601, 2.0**602]
        self.assert_returns(simple_fit, x, [1, 2, 4], expected=(2.0**-600, 0.0))

    def test_a_column_that_spans_the_float_range(self):
        x = [2.0**1023, 2.0**1023, 2.0**-1000, 0.0]
        self.assertEqual(mean(x), 2**1022 + F(1, 2**1002))
        self.assertEqual(mean([0.5, 2.0**-1000]), F(1, 4) + F(1, 2**1001))

    def test_exact_solution_for_moments_above_the_input_limit(self):
        X, y = [[10**400], [2 * 10**400]], [1, 3]
        solution = gauss.solve(moment_matrix(X), moment_vector(X, y))
        self.assertEqual(solution, [F(2, 10**400), -1])

    def test_numbers_at_the_size_limit(self):
        x = [2**9999, 2**9998]
        self.assertEqual(simple_fit(x, x), (1, 0))
        self.assertEqual(
            mean([D("1." + "0" * 8000), F(1, 2**9999)]) * 2, 1 + F(1, x[0])
        )
        self.assertEqual(mean([0.0, 10**400]), 10**400 // 2)

    def test_a_flat_x_is_one_column(self):
        self.assert_returns(
            moment_matrix, [1, 3], expected=[[F(5), F(2)], [F(2), F(1)]]
        )
        self.assert_returns(moment_vector, [1, 3], [2, 8], expected=[F(13), F(5)])

    def test_constant_y(self):
        self.assert_returns(simple_fit, [1, 2, 4], [0.1] * 3, expected=(0.0, 0.1))

    def test_as_many_points_as_coefficients(self):
        self.assert_returns(simple_fit, [1, 3], [2, 8], expected=(3.0, -1.0))
        self.assert_returns(fit, [[2]], [6], intercept=False, expected=([3.0], 0.0))

    def test_through_the_origin(self):
        y = [11, 10, 12]
        self.assert_returns(
            fit, [[1], [2], [3]], y, intercept=False, expected=([67 / 14], 0.0)
        )
        self.assert_returns(
            fit, [1, 2, 3], y, intercept=False, expected=([67 / 14], 0.0)
        )
        self.assert_returns(
            fit, [[2], [2], [2]], y, intercept=False, expected=([5.5], 0.0)
        )

    def test_decimals_and_fractions(self):
        x, y = [D("0.1"), D("0.2"), D("0.4")], [F(13, 10), F(8, 5), F(11, 5)]
        self.assert_returns(simple_fit, x, y, expected=(3.0, 1.0))
        self.assert_returns(mean, [0.1, F(1, 5), D("0.7"), True, 3], expected=F(1))
        self.assert_returns(mean, [D("0e999999")], expected=F(0))

    def test_no_negative_zero(self):
        self.assert_returns(simple_fit, [0, 10**400], [0, -1], expected=(0.0, 0.0))
        self.assert_returns(predict, [-1e-200, -0.0], 1e-200, -0.0, expected=[0.0, 0.0])

    def test_predicting_at_no_points(self):
        self.assert_returns(predict, [], [2, 3], 1, expected=[])
        self.assert_returns(predict, [], 2, 1, expected=[])

    def test_zero_pivot(self):
        A = [[0, 2, 1], [1, 1, 0], [3, 0, 1]]
        self.assert_returns(gauss.solve, A, [7, 3, 6], expected=[F(1), F(2), F(3)])

    def test_single_column_is_accepted_as_a_vector(self):
        self.assert_returns(
            simple_fit, [[1], [2], [4]], [[3], [5], [9]], expected=(2.0, 1.0)
        )
        self.assert_returns(mean, [(1,), (2,)], expected=F(3, 2))
        self.assert_returns(predict, X, [[2], [3]], 1, expected=[3.0, 4.0, 6.0, 8.0])
        weights = [[1], [4], [1]]
        self.assert_returns(
            simple_fit, [0, 1, 2], [1, 1, 4], weights=weights, expected=(1.5, 0.0)
        )
        solution = [F(2, 19), F(11, 19)]
        self.assert_returns(
            gauss.solve, [[1, 5], [5, 6]], [[3], [4]], expected=solution
        )

    def test_maximum_variable_count(self):
        self.assertEqual(predict([[1] * 500], [2] * 500, 0), [1000])

    def test_data_and_slopes_are_not_read_as_quotients(self):
        third = F.from_float(1 / 3)
        self.assertEqual(mean([1 / 3]), third)
        self.assertEqual(predict([3], 1 / 3, -1), [3 * third - 1])


class Containers(unittest.TestCase):
    def test_generators(self):
        x, y = (k for k in range(4)), (2 * k + 1 for k in range(4))
        self.assertEqual(simple_fit(x, y), (2.0, 1.0))

    def test_any_ordered_collection(self):
        for container_type in tuple, iter, deque:
            rows = [container_type(row) for row in X]
            self.assertEqual(
                fit(container_type(rows), container_type(Y)), ([2.0, 3.0], 1.0)
            )
        self.assertEqual(simple_fit(range(3), array("d", [1, 3, 5])), (2.0, 1.0))
        self.assertEqual(predict(iter(X), iter([2, 3]), 1), Y)
        self.assertEqual(squared_error(iter(X), iter(Y), iter([2, 3]), 0), 4)

    def test_fields_that_are_named_like_the_attributes_of_arrays(self):
        for fields in [
            "magnitude depth",
            "coords keys",
            "shape dtype",
            "name type",
            "to_value from_value",
        ]:
            Q = namedtuple("Q", fields)
            self.assertEqual(fit(map(Q._make, X), Y), ([2.0, 3.0], 1.0))
            self.assertEqual(predict(X, Q(2, 3), 1), Y)

    def test_rows_with_fewer_names_than_cells_have_none(self):
        class WithFields(tuple):  # As in SQLAlchemy, after an unnamed expression.
            _fields = ("minutes",)

        class WithKeys(list):  # As in psycopg2, when two columns share a name.
            def keys(self):
                return iter(["minutes"])

        LabelledRow = namedtuple("Row", "area minutes")
        for Row in WithFields, WithKeys:
            result = summary(map(Row, X), Y)
            self.assertEqual([t[:2] for t in result.terms[:2]], [("x1", 2), ("x2", 3)])
            self.assertEqual(
                predict([LabelledRow(*X[0]), Row(X[1])], Row([2, 3]), 1), Y[:2]
            )

    def test_bools(self):
        self.assertEqual(simple_fit([False, True, True], [1, 2, 4]), (2.0, 1.0))
        self.assertEqual(mean([1e-30, True]), (F.from_float(1e-30) + 1) / 2)

    def test_keys_and_values_of_a_dict(self):
        points = {2: 5, 0: 1, 1: 3}
        self.assertEqual(simple_fit(points.keys(), points.values()), (2.0, 1.0))

    def test_rows_that_are_generators(self):
        rows = ((t**k for k in (1, 2)) for t in range(4))
        self.assertEqual(fit(rows, [1, 2, 5, 10]), ([0.0, 1.0], 1.0))

    def test_iterable_that_reuses_its_row_buffer(self):
        class Rows:
            def __iter__(self):
                buffer = []
                for row in X:
                    buffer[:] = row
                    yield buffer

        for rows in Rows(), iter(Rows()):
            self.assertEqual(fit(rows, Y), ([2.0, 3.0], 1.0))
        self.assertEqual(predict(Rows(), [2, 3], 1), Y)

    def test_single_slope_with_flat_values_or_rows(self):
        for x in [1, 2], [[1], [2]]:
            for a in 3, [3]:
                self.assertEqual(predict(iter(x), a, 1), [4, 7])
