"""Row indexes or column labels that differ raise ValueError, which shows them."""

from math import nan

from linreg import fit, gauss, predict, simple_fit, squared_error, summary
from tests import require_packages
from tests.error_assertions import ErrorTestCase
from tests.error_inputs import (
    DATAFRAME,
    DATAFRAME_WITH_NAN,
    LABELLED_FIT,
    PQ,
    QP,
    X,
    Y,
    np,
    pa,
    pd,
    pl,
    select_sqlite_rows,
    tables,
)

SWAPPED_COLUMNS = {"q": [100], "p": [10]}
CITY_FIT = pd and fit(pd.get_dummies(["K", "O", "T"], drop_first=True), [5, 6, 9])
YEAR_FIT = pd and fit(pd.DataFrame(X, columns=[2019, 2020]), Y)


class RowIndexes(ErrorTestCase):
    error_type = ValueError

    @require_packages(pd)
    def test_series_with_different_rows_dropped(self):
        with self.assert_error("indexes of x and y", "whole table"):
            simple_fit(DATAFRAME_WITH_NAN.x.dropna(), DATAFRAME_WITH_NAN.y.dropna())

    @require_packages(pd)
    def test_sorted_table_with_a_series(self):
        with self.assert_error("indexes of X and y", "y.set_axis(X.index)"):
            fit(DATAFRAME.sort_values("p"), pd.Series(Y))

    @require_packages(pd)
    def test_sorted_table_with_a_dataframe(self):
        with self.assert_error("indexes of X and y", "position"):
            fit(DATAFRAME.sort_values("p"), pd.DataFrame({"y": Y}))

    @require_packages(pd)
    def test_reversed_weights(self):
        with self.assert_error("indexes of X and weights", has_weights=True):
            fit(DATAFRAME, Y, weights=DATAFRAME.p[::-1])

    @require_packages(pd)
    def test_right_hand_side_with_another_index(self):
        with self.assert_error("indexes of A and rhs"):
            gauss.solve(DATAFRAME[:2], DATAFRAME.p[2:])


class ColumnLabels(ErrorTestCase):
    error_type = ValueError

    def test_swapped_named_tuple_fields(self):
        with self.assert_error("X", "['q', 'p']", "['p', 'q']"):
            predict([QP(100, 10)], *LABELLED_FIT)

    def test_named_tuples_that_disagree(self):
        with self.assert_error("X[1]", "['q', 'p']"):
            predict([PQ(10, 100), QP(100, 10)], [2, 3], 1)

    def test_swapped_sqlite_columns(self):
        with self.assert_error("X", "['q', 'p']", "['p', 'q']"):
            predict(select_sqlite_rows("q, p"), *fit(select_sqlite_rows("p, q"), Y))

    def test_sqlite_rows_that_disagree(self):
        with self.assert_error("X[4]", "['q', 'p']"):
            predict(select_sqlite_rows("p, q") + select_sqlite_rows("q, p"), [2, 3], 1)

    @require_packages(pd)
    def test_swapped_dataframe_columns(self):
        with self.assert_error("X", "['q', 'p']", "['p', 'q']"):
            predict(DATAFRAME[["q", "p"]], *fit(DATAFRAME, Y))

    @require_packages(pd)
    def test_swapped_itertuples_fields(self):
        with self.assert_error("X", "['q', 'p']"):
            predict(DATAFRAME[["q", "p"]].itertuples(index=False), *fit(DATAFRAME, Y))

    @require_packages(pd)
    def test_swapped_series_row(self):
        with self.assert_error("X", "['q', 'p']"):
            predict([pd.Series({"q": 100, "p": 10})], *LABELLED_FIT)

    @require_packages(pd)
    def test_swapped_row_after_an_unlabelled_one(self):
        with self.assert_error("X", "['q', 'p']"):
            predict([pd.Series([1, 2]), QP(100, 10)], *LABELLED_FIT)

    @require_packages(pd)
    def test_swapped_integer_labels_in_a_series_row(self):
        with self.assert_error("X", "2020, 2019", "2019, 2020"):
            predict([pd.Series({2020: 0, 2019: 1})], *YEAR_FIT)

    @require_packages(pd)
    def test_pandas_na_label(self):
        with self.assert_error("X", "<NA>", "column 1"):
            predict(DATAFRAME.set_axis([2019, pd.NA], axis=1), *YEAR_FIT)

    @require_packages(pd)
    def test_nan_label(self):
        with self.assert_error("X", "nan", "column 0"):
            predict(DATAFRAME.set_axis([nan, "q"], axis=1), *LABELLED_FIT)

    @require_packages(pd)
    def test_swapped_slopes_in_a_series(self):
        with self.assert_error("X", "['q', 'p']", "['p', 'q']"):
            predict(DATAFRAME, pd.Series({"q": 3, "p": 2}), 1)

    @require_packages(pd)
    def test_swapped_slopes_in_a_dataframe(self):
        with self.assert_error("X", "['q', 'p']"):
            predict(DATAFRAME, pd.Series({"q": 3, "p": 2}).to_frame(), 1)

    @require_packages(pl)
    def test_swapped_polars_columns(self):
        with self.assert_error("X", "['q', 'p']"):
            predict(pl.DataFrame(SWAPPED_COLUMNS), *LABELLED_FIT)

    @require_packages(pa)
    def test_swapped_arrow_columns(self):
        with self.assert_error("X", "['q', 'p']"):
            squared_error(pa.table(SWAPPED_COLUMNS), [1], *LABELLED_FIT)

    @require_packages(tables)
    def test_swapped_astropy_columns(self):
        with self.assert_error("X", "['q', 'p']"):
            predict(tables.Table(SWAPPED_COLUMNS), *LABELLED_FIT)

    @require_packages(np)
    def test_swapped_record_fields(self):
        with self.assert_error("X", "['q', 'p']"):
            predict(np.array([(1, 1)], [("q", int), ("p", int)]), *LABELLED_FIT)

    @require_packages(pd)
    def test_swapped_default_column_labels(self):
        with self.assert_error("X", "[1, 0]", "[0, 1]"):
            predict(pd.DataFrame(X)[[1, 0]], *fit(pd.DataFrame(X), Y))

    @require_packages(pd)
    def test_dummies_of_other_categories(self):
        with self.assert_error("X", "['K', 'T']", "['O', 'T']"):
            predict(pd.get_dummies(["K", "T"]), *CITY_FIT)

    @require_packages(pd)
    def test_too_few_dummies(self):
        with self.assert_error("X", "['O']", "['O', 'T']", "dummies"):
            predict(pd.get_dummies(["O"]), *CITY_FIT)

    @require_packages(pd)
    def test_other_series_after_a_series(self):
        with self.assert_error("X", "['q']", "['p']"):
            summary(DATAFRAME.p, Y).predict(DATAFRAME.q)

    @require_packages(pd)
    def test_other_series_after_a_dataframe(self):
        with self.assert_error("X", "['q']", "['p']"):
            summary(DATAFRAME[["p"]], Y).predict(DATAFRAME.q)

    @require_packages(pd)
    def test_names_do_not_replace_labels(self):
        with self.assert_error("X", "['q']", "['p']"):
            summary(DATAFRAME.p, Y, names=["q"]).predict(DATAFRAME[["q"]])

    @require_packages(pl)
    def test_other_polars_series(self):
        with self.assert_error("X", "['q']", "['p']"):
            predict(pl.Series("q", Y), *fit(pl.Series("p", Y), Y))

    @require_packages(pd)
    def test_missing_column_in_summary_predict(self):
        with self.assert_error("X", "['q']", "['p', 'q']"):
            summary(DATAFRAME, Y).predict(DATAFRAME[["q"]])
