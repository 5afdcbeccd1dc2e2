"""Arrays and tables give the same results as lists. Tests skip without the package."""

import copy
import dataclasses
import pickle
import unittest
from fractions import Fraction as F

from linreg import explain, fit, gauss, mean, predict, simple_fit, summary
from tests import import_optional

np, pd, pl, pa = map(import_optional, ["numpy", "pandas", "polars", "pyarrow"])
masked = import_optional("astropy.utils.masked")
tables = import_optional("astropy.table")
sympy = import_optional("sympy")

X = [[1, 0], [0, 1], [1, 1], [2, 1]]
Y = [3, 4, 6, 8]
COLUMNS = {"p": [1, 0, 1, 2], "q": [0.0, 1.0, 1.0, 1.0]}
EXPECTED_FIT = ([2.0, 3.0], 1.0)


@unittest.skipUnless(np, "needs numpy")
class Numpy(unittest.TestCase):
    def test_arrays_rows_and_scalars_of_every_numeric_type(self):
        for dtype in "i1", "u8", "i8", "f2", "f4", "f8", np.longdouble, object:
            A, y = np.array(X, dtype), np.array(Y, dtype)
            for rows in A, list(A), [list(row) for row in A]:
                self.assertEqual(repr(fit(rows, list(y))), repr(EXPECTED_FIT))
            self.assertEqual(predict(A, np.array([2, 3], dtype), A[0, 0]), Y)
            self.assertEqual(predict(y, y[0], np.array(0)), [9, 12, 18, 24])

    def test_bools(self):
        self.assertEqual(mean([np.True_, np.float64(0.1)]), F(11, 20))
        self.assertEqual(fit(X, Y, intercept=np.True_), EXPECTED_FIT)
        self.assertEqual(explain(X, Y, intercept=np.True_), explain(X, Y))

    def test_long_doubles_keep_every_bit(self):
        info = np.finfo(np.longdouble)
        self.assertEqual(mean([1 + info.eps]), 1 + F(1, 2**info.nmant))
        self.assertEqual(mean([np.longdouble(0.1)]), F(1, 10))  # A float, as typed.
        self.assertRaisesRegex(ValueError, r"x\[0\] is NaN", mean, [info.eps * np.nan])

    def test_integers_do_not_overflow(self):
        x = np.array([2**62, 2**62 + 1024, 2**62 + 2048])
        for values in x, list(x), [F(v) for v in x]:
            self.assertEqual(simple_fit(values, [0, 1, 2]), (2.0**-10, -(2.0**52)))
        self.assertEqual(gauss.solve([[F(1, x[0])]], [F(x[0])]), [2**124])

    def test_row_swaps_do_not_modify_the_array(self):
        A = np.array([[0, 2], [1, 0]])
        self.assertEqual(gauss.solve(A, np.array([4, 3])), [3, 2])
        self.assertEqual(A.tolist(), [[0, 2], [1, 0]])

    def test_single_columns(self):
        y = np.array([[3], [5], [9]])
        self.assertEqual(simple_fit([[1], [2], [4]], y), (2.0, 1.0))

    @unittest.skipUnless(sympy, "needs sympy")
    def test_sympy_matrices(self):
        A, rhs = sympy.Matrix([[1, 5], [5, 6]]), sympy.Matrix([3, 4])
        self.assertEqual(gauss.solve(A, rhs), [F(2, 19), F(11, 19)])

    def test_records_are_rows(self):
        records = np.array(list(map(tuple, X)), "i8,i8")
        self.assertEqual(summary(records, Y).a, [2, 3])
        self.assertIn("y = 2.0 * x1 + 3.0 * x2 + 1.0", explain(records, Y))
        self.assertEqual(predict(records[["f0"]], 2, 1), [3, 1, 3, 5])

    def test_a_record_with_a_field_called_keys(self):
        result = summary(np.rec.fromrecords(X, names="keys,locks"), Y)
        self.assertEqual(result.terms[0][:2], ("keys", 2))

    @unittest.skipUnless(masked, "needs astropy")
    def test_masked_cells_may_have_a_weight_of_zero(self):
        for make_masked in np.ma.array, masked.Masked:
            self.assertEqual(fit(make_masked(X, mask=False), Y), EXPECTED_FIT)
            y = make_masked([3, 4, 6, 99], mask=[0, 0, 0, 1])
            self.assertEqual(fit(X, y, weights=[1, 1, 1, 0]), EXPECTED_FIT)


class Tables(unittest.TestCase):
    def get_table_constructors(self):
        """Return the table constructors of the packages that are installed."""
        constructors = [
            pd and pd.DataFrame,
            pl and pl.DataFrame,
            tables and tables.Table,
        ]
        constructors += [pa.table, pa.record_batch] if pa else []
        if not any(constructors):
            self.skipTest("needs pandas, polars, pyarrow or astropy")
        return filter(None, constructors)

    def test_rows_are_points_and_names_are_shown(self):
        for make_table in self.get_table_constructors():
            table = make_table(COLUMNS)
            self.assertEqual(fit(table, make_table({"y": Y})["y"]), EXPECTED_FIT)
            self.assertEqual(summary(table, Y).terms[1][:2], ("q", 3))
            self.assertIn("x2 = q", explain(table, Y))

    def test_one_column_table_is_accepted_as_y(self):
        for make_table in self.get_table_constructors():
            self.assertEqual(
                fit(make_table(COLUMNS), make_table({"y": Y})), EXPECTED_FIT
            )

    def test_a_square_table_is_not_transposed(self):
        for make_table in self.get_table_constructors():
            table, y = make_table({"p": [1, 0], "q": [2, 1]}), make_table({"y": [5, 2]})
            self.assertEqual(fit(table, y["y"], intercept=False), ([1.0, 2.0], 0.0))

    def test_unlabelled_data_is_matched_by_position(self):
        for make_table in self.get_table_constructors():
            a, b = fit(make_table(COLUMNS), Y)
            self.assertEqual(predict(make_table({"p": [10], "q": [100]}), a, b), [321])
            self.assertEqual(
                predict(make_table({"q": [100], "p": [10]}), [*a], b), [231]
            )
            self.assertEqual(predict([[10, 100]], a, b), [321])
            self.assertEqual(predict(make_table({}), a, b), [])

    @unittest.skipUnless(pl, "needs polars")
    def test_an_unnamed_polars_series_has_no_name(self):
        x, y = [1, 2, 4], [3, 5, 9]
        self.assertEqual(predict(pl.Series(x), *fit(pl.Series("p", x), y)), y)
        self.assertEqual(summary(pl.Series(x), y).terms[0].name, "x1")

    def test_large_integers_in_a_table_with_floats(self):
        for make_table in self.get_table_constructors():
            table = make_table({"t": [2**60 + k for k in (1, 0, 1, 2)], "q": [0.5] * 4})
            self.assertEqual(predict(table, [1, 2], -(2**60)), [2, 1, 2, 3])


@unittest.skipUnless(pd, "needs pandas")
class Pandas(unittest.TestCase):
    def test_unusual_labels_and_nullable_columns(self):
        for columns in ["p", "p"], ["column_names", "tolist"], ["{}", float("nan")]:
            table = pd.DataFrame(X, columns=columns, dtype="Int64")
            self.assertEqual(predict(table, *fit(table, Y)), Y)

    def test_missing_labels_agree_with_themselves(self):
        d = pd.get_dummies(pd.Series([1, 2, None, 2]), dummy_na=True, drop_first=True)
        for table in d, d.set_axis(pd.Index([2, pd.NA], dtype="Int64"), axis=1):
            a, b = pickle.loads(pickle.dumps(fit(table, [1, 2, 4, 3])))
            self.assertEqual(predict(table, a, b), [1.0, 2.5, 4.0, 2.5])
            self.assertEqual(predict([table.iloc[2]], a, b), [4.0])
        x = pd.Series([1, 2, 4], name=pd.NA)
        self.assertEqual(predict(x, *fit(x, x)), [1, 2, 4])

    def test_rows_with_numbers_for_labels(self):
        a, b = fit(pd.DataFrame(X, columns=[2019, 2020]), Y)
        for row in pd.Series({2019: 10, 2020: 100}), pd.Series([10, 100]):
            self.assertEqual(predict([row], a, b), [321])

    def test_labels_of_a_series_that_look_like_renamed_fields_are_names(self):
        a, b = fit(pd.DataFrame(X, columns=["_1", "_2"]), Y)
        self.assertEqual(predict([pd.Series({"_1": 10, "_2": 100})], a, b), [321])
        with self.assertRaisesRegex(ValueError, "^X .*column 0"):
            predict([pd.Series({"_2": 100, "_1": 10})], a, b)

    def test_the_labels_1_and_1_point_0_agree(self):
        integers, floats = (pd.DataFrame(X, columns=u) for u in ([1, 2], [1.0, 2.0]))
        self.assertEqual(predict(floats, *fit(integers, Y)), Y)

    def test_slopes_copied_by_asdict(self):
        table = pd.DataFrame(COLUMNS)
        model = dataclasses.make_dataclass("Model", ["a", "b"])(*fit(table, Y))
        self.assertEqual(predict(table, **dataclasses.asdict(model)), Y)

    def test_categories_may_be_names(self):
        result = summary(X, Y, names=pd.CategoricalIndex([2019, 2020]))
        self.assertEqual(result.terms[1][:2], ("2020", 3))

    def test_equal_indexes_of_any_order_type_or_time_zone(self):
        times = pd.date_range("2020", periods=3, tz="UTC")
        integers, floats = pd.Index([2, 0, 1], dtype="Int64"), [2.0, 0.0, 1.0]
        tokyo = times.tz_convert("Asia/Tokyo")
        make_multi_index = pd.MultiIndex.from_arrays
        for x_index, y_index in [
            ([2, 0, 1], [2, 0, 1]),
            (integers, floats),
            (times, tokyo),
            (make_multi_index([integers, times]), make_multi_index([floats, tokyo])),
        ]:
            x, y = pd.Series([1, 2, 4], x_index), pd.Series([3, 5, 9], y_index)
            self.assertEqual(simple_fit(x, y), (2.0, 1.0))

    def test_slopes_behave_as_a_list_and_keep_their_labels(self):
        table = pd.DataFrame(COLUMNS)
        a, b = fit(table, Y)
        self.assertEqual(repr((a, b)), repr(EXPECTED_FIT))
        self.assertIs(type(fit(table.to_numpy(), Y)[0]), list)
        for slopes in copy.copy(a), pickle.loads(pickle.dumps(a)):
            self.assertEqual(predict(table, slopes, b), Y)
            self.assertRaises(ValueError, predict, table[["q", "p"]], slopes, b)

    def test_unnamed_series_and_renamed_fields_match_by_position(self):
        table = pd.DataFrame(X, columns=["floor area", "q"])
        self.assertEqual(predict(table.itertuples(index=False), *fit(table, Y)), Y)
        result = summary(pd.Series([1, 2, 4], name="p"), [3, 5, 9])
        self.assertEqual(result.terms[0].name, "p")
        for new_data in (
            pd.Series([3]),
            pd.Series([3], name="p"),
            pd.DataFrame({"p": [3]}),
        ):
            self.assertEqual(result.predict(new_data)[0].value, 7)

    def test_dummies_from_the_categories_of_the_fit(self):
        city = pd.Series(["Kyoto", "Osaka", "Tokyo"], dtype="category")
        a, b = fit(pd.get_dummies(city, drop_first=True), [5, 6, 9])
        new_data = pd.Series(["Kyoto", "Tokyo"], dtype=city.dtype)
        self.assertEqual(
            predict(pd.get_dummies(new_data, drop_first=True), a, b), [5, 9]
        )
