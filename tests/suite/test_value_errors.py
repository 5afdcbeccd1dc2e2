"""An invalid value, length or size raises an error with its location and cause."""

from decimal import Decimal as D
from fractions import Fraction as F
from itertools import count
from math import nan

from linreg import (
    fit,
    gauss,
    mean,
    moment_matrix,
    predict,
    simple_fit,
    squared_error,
    summary,
)
from tests import require_packages
from tests.error_assertions import ErrorTestCase
from tests.error_inputs import (
    DATAFRAME,
    DATAFRAME_WITH_NAN,
    LABELLED_FIT,
    RESPONSE,
    X,
    Y,
    np,
    pd,
)


class InvalidValues(ErrorTestCase):
    error_type = ValueError

    def test_nan(self):
        with self.assert_error("y[1]", "NaN"):
            simple_fit([1, 2, 3, 4], [2, nan, 6, 8])

    def test_infinity(self):
        with self.assert_error("x[1]", "infinite"):
            mean([1, -1e999])

    def test_signalling_decimal_nan(self):
        with self.assert_error("x[0]", "NaN"):
            mean([D("sNaN")])

    @require_packages(pd)
    def test_nan_in_a_dataframe(self):
        with self.assert_error("X[2][1]", "'q'", "NaN"):
            fit(DATAFRAME.assign(q=[0, 1, None, 1]), Y)

    @require_packages(pd)
    def test_nan_in_a_named_series(self):
        with self.assert_error("y[2]", "'y'", "NaN"):
            fit(X[:3], DATAFRAME_WITH_NAN.y)

    def test_negative_weight(self):
        with self.assert_error("weights[1]", "negative", has_weights=True):
            simple_fit([1, 2, 3], Y[:3], weights=[1, -1, 1])

    def test_level_as_a_percentage(self):
        with self.assert_error("level", "not 95", "between 0 and 1"):
            summary(X, Y, level=95)

    def test_level_of_0(self):
        with self.assert_error("level", "between 0 and 1"):
            summary(X, Y, level=0)

    def test_level_of_1(self):
        with self.assert_error("level", "between 0 and 1"):
            summary(X, Y, level=1)


class Shapes(ErrorTestCase):
    error_type = ValueError

    def test_transposed_matrix(self):
        with self.assert_error("y has 4", "X has 2", "each point", "zip(*X)"):
            fit([[1, 0, 1, 2], [0, 1, 1, 1]], Y)

    def test_ragged_rows(self):
        with self.assert_error("X[1] has 1", "X[0] has 2"):
            fit([[1, 2], [3], [4, 5], [6, 8]], Y)

    def test_too_few_weights(self):
        with self.assert_error("X has 4", "weights has 2", has_weights=True):
            fit(X, Y, weights=[1, 1])

    def test_empty_rows(self):
        with self.assert_error("X", "no columns"):
            fit([[], []], [1, 2])

    def test_too_few_slopes(self):
        with self.assert_error("a has 1", "X has 2"):
            predict(X, [2], 1)

    def test_flat_point_with_two_slopes(self):
        with self.assert_error("a has 2", "X has 1", "[row]"):
            predict([1, 2], [3, 4], 5)

    @require_packages(pd)
    def test_series_point_with_two_slopes(self):
        with self.assert_error("a has 2", "X has 1", "[row]"):
            predict(DATAFRAME.iloc[0], *LABELLED_FIT)

    @require_packages(pd)
    def test_series_point_with_one_slope(self):
        with self.assert_error("X", "['p']", "[row]"):
            predict(DATAFRAME[["p"]].iloc[0], *fit(DATAFRAME[["p"]], Y))

    def test_flat_point_in_summary_predict(self):
        with self.assert_error("fit has 2", "X has 1", "variable", "[row]"):
            summary(X, Y).predict([3, 100])

    @require_packages(pd)
    def test_series_point_in_summary_predict(self):
        with self.assert_error("fit has 2", "X has 1", "[row]"):
            summary(DATAFRAME, Y).predict(DATAFRAME.iloc[0])

    def test_extra_column_in_summary_predict(self):
        with self.assert_error("fit has 2", "X has 3"):
            summary(X, Y).predict([[1, 2, 3]])

    def test_too_few_names(self):
        with self.assert_error("names has 1", "X has 2"):
            summary(X, Y, names=["p"])

    def test_overdetermined_system(self):
        with self.assert_error("A", "more rows", "intercept=False"):
            gauss.solve([[1, 2]] * 1000, range(1000))

    def test_underdetermined_matrix(self):
        with self.assert_error("A", "square", "1 by 2"):
            gauss.inverse([[1, 2]])

    def test_empty_matrix(self):
        with self.assert_error("A", "square"):
            gauss.inverse([])

    def test_right_hand_side_too_long(self):
        with self.assert_error("rhs has 2", "A has 1"):
            gauss.solve([[1]], [1, 2])


class PointCounts(ErrorTestCase):
    error_type = ValueError

    def test_one_point(self):
        with self.assert_error("too few points", "1 given", "2 needed"):
            simple_fit([3], [6])

    def test_no_points(self):
        with self.assert_error("too few points", "0 given", "2 needed"):
            fit([], [])

    def test_fewer_points_than_coefficients(self):
        with self.assert_error("too few points", "2 given", "3 needed"):
            fit(X[:2], Y[:2])

    def test_too_few_points_through_the_origin(self):
        with self.assert_error(
            "too few points", "1 given", "2 needed", has_intercept=False
        ):
            fit(X[:1], Y[:1], intercept=False)

    def test_mean_of_no_points(self):
        with self.assert_error("too few points", "0 given", "1 needed"):
            mean([])

    def test_one_positive_weight(self):
        with self.assert_error(
            "too few points", "1 with", "2 needed", has_weights=True
        ):
            simple_fit(Y, Y, weights=[1, 0, 0, 0])


class InfiniteIterators(ErrorTestCase):
    error_type = ValueError

    def test_infinite_y(self):
        with self.assert_error("y has too many", "x has 3"):
            simple_fit([1, 2, 3], count())

    def test_infinite_x(self):
        with self.assert_error("x has too many", "y has 3"):
            simple_fit(count(), [1, 2, 3])

    def test_infinite_rows(self):
        with self.assert_error("X has too many", "y has 4"):
            fit(zip(count()), Y)

    def test_huge_y_with_an_iterator(self):
        with self.assert_error("y has 1000000000000", "X has 4"):
            fit(iter(X), range(10**12))

    def test_huge_y_with_a_generator(self):
        with self.assert_error("X has 4", "y has 1000000000000"):
            fit((row for row in X), range(10**12))

    def test_infinite_x_and_y_with_finite_weights(self):
        with self.assert_error("X has too many", "weights has 4", has_weights=True):
            fit(count(), count(), weights=Y)

    def test_infinite_weights(self):
        with self.assert_error("weights has too many", "X has 4", has_weights=True):
            fit(X, Y, weights=count())

    def test_infinite_slopes(self):
        with self.assert_error("a has too many", "X has 2"):
            predict(X, count(), 1)

    def test_infinite_gauss_matrix(self):
        with self.assert_error("A", "square"):
            gauss.inverse(zip(count()))

    def test_infinite_row(self):
        with self.assert_error("X", "500"):
            moment_matrix([count()])


class Limits(ErrorTestCase):
    error_type = ValueError

    def test_too_many_columns_in_lists(self):
        with self.assert_error("X", "500", "zip(*X)"):
            fit([[0] * 501] * 10**6, [0] * 10**6)

    @require_packages(pd)
    def test_too_many_columns_in_a_dataframe(self):
        with self.assert_error("X", "500"):
            fit(pd.DataFrame([[0] * 501]), [0])

    @require_packages(np)
    def test_too_many_columns_in_an_array(self):
        with self.assert_error("X", "500"):
            fit(np.broadcast_to(1.5, (100_000, 2000)), range(100_000))

    @require_packages(np)
    def test_three_dimensional_array(self):
        with self.assert_error("X", "500"):
            moment_matrix(np.broadcast_to(1.5, (10**6, 400, 400)))

    @require_packages(np)
    def test_huge_array_row(self):
        with self.assert_error("X", "500"):
            moment_matrix([np.broadcast_to(1.5, 10**12)])

    def test_too_many_unknowns(self):
        with self.assert_error("A", "501"):
            gauss.inverse([[0] * 502] * 502)

    def test_huge_decimal_exponent(self):
        with self.assert_error("x[0]", "limit"):
            simple_fit([D("1e999999"), 2, 3], [1, 2, 3])

    def test_too_many_decimal_digits(self):
        with self.assert_error("x[1]", "limit"):
            mean([1, D("0." + "3" * 10**6)])

    def test_huge_integer(self):
        with self.assert_error("x[1]", "limit"):
            mean([0.5, -(2**10_000)])

    def test_huge_common_denominator(self):
        with self.assert_error("common denominator of x", "limit"):
            mean([F(1, k) for k in range(1, 10**5)])


class UnrepresentableCoefficients(ErrorTestCase):
    error_type = ValueError

    def test_quadratic_in_a_millisecond_timestamp(self):
        X = [[t, t * t] for t in range(1_700_000_000_000, 1_700_000_000_600, 100)]
        with self.assert_error("coefficients", "lose too much precision", "offset"):
            fit(X, RESPONSE[:6])

    def test_line_in_a_nanosecond_timestamp(self):
        with self.assert_error("coefficients", "lose too much precision"):
            simple_fit([17 * 10**17 + k for k in range(6)], RESPONSE[:6])


class Overflow(ErrorTestCase):
    error_type = OverflowError

    def test_slope(self):
        with self.assert_error("slope a[0]", "overflows"):
            simple_fit([5e-324, 4e-323], [2, -2])

    def test_intercept(self):
        with self.assert_error("intercept b", "overflows"):
            fit([1, 2], [10**400] * 2)

    def test_prediction(self):
        with self.assert_error("prediction for X[1]", "overflows"):
            predict([1, 1e300], 1e300, 0)

    def test_squared_error(self):
        with self.assert_error("squared error", "overflows"):
            squared_error([1], [1e200], 0, 0)
