"""Each hint suits its error, and gives the right result when followed literally."""

import re
import unittest
from collections import namedtuple
from datetime import date
from statistics import fmean

from linreg import (
    CollinearityError,
    fit,
    mean,
    moment_matrix,
    predict,
    summary,
)
from tests import require_packages
from tests.error_assertions import MAX_MESSAGE_LENGTH
from tests.error_inputs import (
    CATEGORICAL_DATAFRAME,
    COLUMNS,
    DATAFRAME,
    LABELLED_FIT,
    Y,
    fits,
    make_dataset,
    make_fits_table,
    np,
    pa,
    pd,
    select_sqlite_rows,
    xr,
)
from tests.reference import fit_by_projection


def follow_category_hint(column):
    """Run the code in the error message for a categorical column, as it is printed."""
    try:
        mean(column)
    except TypeError as error:
        [code] = re.findall(r"pd\.get_dummies.*drop_first=True\)", str(error))
    return eval(code, {"pd": pd, "column": column})


class Hints(unittest.TestCase):
    def test_hint_depends_on_the_type_of_the_value(self):
        keywords = {"4": "numeral", None: "drop", date.min: "days", (4,): "single"}
        for value, expected in keywords.items():
            with self.assertRaises(TypeError) as caught:
                mean([1, value])
            actual = [u for u in keywords.values() if u in str(caught.exception)]
            self.assertEqual(actual, [expected])

    def test_long_label_lists_are_truncated(self):
        names = [f"p{j}" for j in range(40)]
        Row, Other = namedtuple("Row", names), namedtuple("Other", [*names[:-1], "q"])
        with self.assertRaisesRegex(ValueError, "column 39") as caught:
            moment_matrix([Row(*range(40)), Other(*range(40))])
        self.assertLess(len(str(caught.exception)), 1.2 * MAX_MESSAGE_LENGTH)

    def test_zip_converts_columns_to_rows(self):
        self.assertEqual(fit(zip(*[[1, 0, 1, 2], [0, 1, 1, 1]]), Y), ([2, 3], 1))
        self.assertEqual(fit(zip(COLUMNS["p"], COLUMNS["q"]), Y), ([2, 3], 1))

    @require_packages(pd)
    def test_set_axis_matches_rows_by_position(self):
        y = pd.DataFrame(Y, [7, 8, 9, 0]).set_axis(DATAFRAME.index)
        self.assertEqual(fit(DATAFRAME, y), ([2, 3], 1))

    @require_packages(pd)
    def test_timedelta_column_raises_type_error_after_set_axis(self):
        y = pd.Series(pd.to_timedelta(Y), [7, 8, 9, 0]).set_axis(DATAFRAME.index)
        self.assertRaisesRegex(TypeError, r"^y\[0\].*days", fit, DATAFRAME, y)

    @require_packages(pd)
    def test_single_point_in_a_list(self):
        self.assertEqual(predict([DATAFRAME.iloc[0]], *LABELLED_FIT), [3])

    @require_packages(pd)
    def test_categories_as_dummies_or_amounts(self):
        dummies = pd.get_dummies(CATEGORICAL_DATAFRAME, drop_first=True)
        self.assertEqual(fit(dummies, [1, 9, 2] * 2), ([8, 1], 1))
        amounts = CATEGORICAL_DATAFRAME.astype(float)
        self.assertEqual(fit(amounts, [3, 5, 7] * 2), ([2], 1))

    @require_packages(pd, pa)
    def test_category_hint_excludes_missing_values_from_the_base_category(self):
        zones = pa.array([1, 2, 3, None]).dictionary_encode()
        arrow_table = pa.table({"zone": zones, "y": [1, 9, 2, 50]})
        for types_mapper in None, pd.ArrowDtype:
            table = arrow_table.to_pandas(types_mapper=types_mapper).dropna()
            dummies = follow_category_hint(table["zone"])
            self.assertEqual(fit(dummies, table["y"]), ([8, 1], 1))
            amounts = table["zone"].astype(float)
            self.assertEqual(fit(amounts, table["y"]), ([0.5], 3))

    @require_packages(pd)
    def test_category_hint_keeps_the_order_and_drops_unused_categories(self):
        levels = ["none", "low", "mid", "unused", "high"]
        column = pd.Series(pd.Categorical(["high", "low", "mid"] * 2, levels))
        columns = [column]
        if pa:
            columns.append(pd.Series(pd.arrays.ArrowExtensionArray(pa.array(column))))
        for column in columns:
            result = summary(follow_category_hint(column), [9, 1, 3] * 2)
            expected = [("mid", 2), ("high", 8), ("intercept", 1)]
            self.assertEqual([term[:2] for term in result.terms], expected)

    @require_packages(pd)
    def test_category_hint_on_a_categorical_outside_a_series(self):
        dummies = follow_category_hint(pd.cut(np.arange(6), 3))
        # The means of the three bins are 5, 1.5 and 6.
        self.assertEqual(fit(dummies, [1, 9, 2, 1, 9, 3]), ([-3.5, 1], 5))

    def test_offset_subtracted_from_each_factor_of_a_product(self):
        flows = 412.4, 587.1, 455.8, 530.5, 498.0, 561.8, 433.2, 519.7
        pressures = 1.0004, 0.9993, 1.0009, 0.9998, 1.0001, 0.9995, 1.0007, 0.9991
        points, y = list(zip(flows, pressures)), Y * 2
        with self.assertRaisesRegex(CollinearityError, "offset.*each factor.*product"):
            fit([[q, p, (q - 500) * p] for q, p in points], y)
        for q0, p0 in (500, 1), (fmean(flows), fmean(pressures)):
            X = [[q, p, (q - q0) * (p - p0)] for q, p in points]
            self.assertEqual(fit(X, y), fit_by_projection(X, y))

    @require_packages(xr)
    def test_values_of_a_dataset_and_of_a_data_array(self):
        dataset = make_dataset(COLUMNS | {"y": Y})
        rows = zip(dataset["p"].values, dataset["q"].values)
        self.assertEqual(fit(rows, dataset["y"].values), ([2, 3], 1))

    @require_packages(fits)
    def test_fits_table_as_a_list_or_an_array(self):
        table = make_fits_table([(1, 0.5), (0, 1.25), (1, 1.5)])
        for rows in list(table), np.array(table):
            self.assertEqual(predict(rows, [2, 3], 1), [4.5, 4.75, 7.5])

    def test_sqlite_rows_in_the_order_of_the_fit(self):
        a, b = fit(select_sqlite_rows("p, q"), Y)
        unlabelled_rows = map(tuple, select_sqlite_rows("p as r, q"))
        for rows in select_sqlite_rows("p, q"), unlabelled_rows:
            self.assertEqual(predict(rows, a, b), Y)
