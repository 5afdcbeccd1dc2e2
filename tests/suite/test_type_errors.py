"""A value of the wrong type raises TypeError, with its location and a hint."""

from datetime import date

from linreg import (
    explain,
    fit,
    gauss,
    mean,
    moment_matrix,
    predict,
    simple_fit,
    summary,
)
from tests import require_packages
from tests.error_assertions import ErrorTestCase
from tests.error_inputs import (
    CATEGORICAL_DATAFRAME,
    COLUMNS,
    DATAFRAME,
    RESPONSE,
    X,
    Y,
    fits,
    make_dataset,
    make_fits_table,
    masked,
    np,
    pa,
    pd,
    pint,
    pl,
    sparse,
    sympy,
    tables,
    units,
    unyt,
    xr,
)

CATEGORICAL_ARROW_TABLE = pd and pa and pa.Table.from_pandas(CATEGORICAL_DATAFRAME)
CATEGORICAL_ARROW_DATAFRAME = (
    pd and pa and CATEGORICAL_ARROW_TABLE.to_pandas(types_mapper=pd.ArrowDtype)
)


class UnknownTable:
    """A table of another library that cannot be iterated, like duckdb's."""

    columns, shape = ("p", "q"), (4, 2)


class SpreadsheetCell:
    """A cell that float() does not accept, like openpyxl's."""

    value = 2


class InvalidCells(ErrorTestCase):
    error_type = TypeError

    def test_none_in_a_row(self):
        with self.assert_error("X[1][1]", "None", "drop"):
            fit([[5, 1], [6, None], [7, 2], [9, 9]], Y)

    def test_numeric_string(self):
        with self.assert_error("x[0]", "str '1'", "float()"):
            simple_fit(["1", "2", "3"], [2, 4, 6])

    def test_category_string(self):
        with self.assert_error("X[0][1]", "'Osaka'"):
            fit([[1, "Osaka"], [2, "Kyoto"], [4, "Osaka"]], Y[:3])

    def test_complex_number(self):
        with self.assert_error("X[2]", "complex"):
            summary([1, 2, 3j, 4], Y)

    def test_date_in_y(self):
        with self.assert_error("y[3]", "date", "days"):
            explain(X, [1, 2, 3, date(2020, 1, 1)])

    def test_index_counts_rows_of_weight_zero(self):
        with self.assert_error("X[2]", "'?'", has_weights=True):
            fit([1, None, "?", 4], Y, weights=[1, 0, 1, 1])

    def test_none_in_weights(self):
        with self.assert_error("weights[1]", "None", has_weights=True):
            fit(X, Y, weights=[1, None, 1, 1])

    def test_list_in_a_flat_list(self):
        with self.assert_error("x[1]", "list", "single number"):
            mean([1, [2]])

    def test_string_slope(self):
        with self.assert_error("a[1]", "str"):
            predict(X, [2, "3"], 1)

    def test_none_intercept(self):
        with self.assert_error("b", "None"):
            predict([1], 2, None)

    def test_none_in_gauss_matrix(self):
        with self.assert_error("A[0][1]", "None"):
            gauss.inverse([[1, None], [0, 1]])

    def test_string_in_right_hand_side(self):
        with self.assert_error("rhs[0]", "str"):
            gauss.solve([[1]], ["1"])

    @require_packages(np)
    def test_datetime64_array(self):
        with self.assert_error("x[0]", "datetime64", "days"):
            mean(np.array([1, 2], "M8[ns]"))

    @require_packages(np)
    def test_timedelta64_scalars(self):
        with self.assert_error("x[0]", "timedelta64"):
            mean(list(np.array([1, 2], "m8[ns]")))

    @require_packages(np)
    def test_datetime64_in_a_record(self):
        with self.assert_error("X[0][1]", "datetime64"):
            predict(np.array([(1, 1)], "f8, M8[ns]"), [1, 1], 0)

    @require_packages(np)
    def test_numpy_masked_cell(self):
        with self.assert_error("x[1]", "masked", "drop"):
            mean(np.ma.array([1, 2], mask=[0, 1]))

    @require_packages(pd)
    def test_pandas_na(self):
        with self.assert_error("x[1]", "NA", "drop"):
            mean(pd.Series([1, None], dtype="Int64"))

    @require_packages(pd)
    def test_pandas_timestamp(self):
        with self.assert_error("x[0]", "Timestamp", "days"):
            mean(pd.date_range("2020", periods=2))

    @require_packages(sympy)
    def test_sympy_float(self):
        with self.assert_error("x[0]", "Float", "float()"):
            mean([sympy.Float(1.5)])

    @require_packages(pa)
    def test_arrow_null(self):
        with self.assert_error("X[1][0]", "'p'", "None"):
            fit(pa.table({"p": [1, None, 2, 3]}), Y)

    @require_packages(pl)
    def test_polars_datetime(self):
        with self.assert_error("x[0]", "datetime"):
            mean(pl.Series([1, 2]).cast(pl.Datetime("ns")))

    def test_spreadsheet_cell_object(self):
        with self.assert_error("x[1]", "SpreadsheetCell", ".value"):
            mean([1, SpreadsheetCell()])

    @require_packages(masked, np)
    def test_astropy_masked_cell(self):
        with self.assert_error("X[2][0]", "Masked", "drop"):
            fit(masked.Masked(X, mask=np.eye(4, 2, -2)), Y)

    @require_packages(tables, np)
    def test_masked_cell_in_an_astropy_table(self):
        with self.assert_error("X[2][0]", "masked"):
            fit(tables.Table(np.ma.array(X, mask=np.eye(4, 2, -2))), Y)


class InvalidContainers(ErrorTestCase):
    error_type = TypeError

    def test_dict_of_columns(self):
        with self.assert_error("X", "dict", "zip"):
            fit(COLUMNS, Y)

    def test_dict_row(self):
        with self.assert_error("X[0]", "dict", "by key"):
            fit([{"p": 1, "q": 0}, {"q": 1, "p": 0}] * 2, Y)

    def test_scalar_row(self):
        with self.assert_error("X[1]", "int"):
            moment_matrix([[1, 2], 3])

    def test_set(self):
        with self.assert_error("x", "set"):
            mean({1, 2, 3})

    def test_bytes(self):
        with self.assert_error("x", "bytes"):
            mean(b"123")

    def test_none_for_y(self):
        with self.assert_error("y", "None"):
            fit(X, None)

    def test_scalar_for_x(self):
        with self.assert_error("X", "[5]"):
            predict(5, 2, 1)

    def test_scalar_for_weights(self):
        with self.assert_error("weights", "int", has_weights=True):
            fit(X, Y, weights=2)

    def test_string_for_names(self):
        with self.assert_error("names", "['p']"):
            summary([1, 2, 3, 4], Y, names="p")

    @require_packages(np)
    def test_zero_dimensional_array(self):
        with self.assert_error("x", "float"):
            mean(np.array(1.5))

    def test_table_of_an_unknown_library(self):
        with self.assert_error("X", "UnknownTable", "a list"):
            fit(UnknownTable(), Y)

    @require_packages(fits)
    def test_fits_table(self):
        with self.assert_error("X", "FITS_rec", "a list"):
            predict(make_fits_table(X), [2, 3], 1)


class TooManyColumns(ErrorTestCase):
    error_type = TypeError

    def test_two_columns_in_simple_fit(self):
        with self.assert_error("x", "2 columns", "fit(X, y)"):
            simple_fit([[1, 0], [2, 1], [4, 0]], [3, 5, 9])

    def test_y_as_one_row(self):
        with self.assert_error("y", "4 columns"):
            fit(X, [Y])

    def test_two_right_hand_sides(self):
        with self.assert_error("rhs", "2 columns", "at a time"):
            gauss.solve([[1, 5], [5, 6]], [[1, 0], [0, 1]])

    @require_packages(pd)
    def test_two_column_dataframe_for_y(self):
        with self.assert_error("y", "2 columns"):
            fit(X, DATAFRAME)

    @require_packages(pa)
    def test_two_column_arrow_table_for_y(self):
        with self.assert_error("y", "2 columns"):
            fit(X, pa.table(COLUMNS))

    @require_packages(np)
    def test_huge_array_for_a_vector(self):
        with self.assert_error("x", "1000000 columns"):
            mean(np.broadcast_to(1.5, (10**6, 10**6)))


class InterceptFlag(ErrorTestCase):
    error_type = TypeError

    def test_float_for_intercept_flag(self):
        with self.assert_error("intercept", "True or False", "subtract"):
            fit(X, Y, intercept=1.0)

    def test_int_for_intercept_flag(self):
        with self.assert_error("intercept", "True or False"):
            fit(X, Y, intercept=0)


class Categoricals(ErrorTestCase):
    error_type = TypeError

    @require_packages(pd)
    def test_categorical_in_a_dataframe(self):
        with self.assert_error("column 'zone' of X", "categories", "dummies"):
            fit(CATEGORICAL_DATAFRAME, [1, 9, 2, 1, 9, 3])

    @require_packages(pd)
    def test_categorical_series(self):
        with self.assert_error("column 'zone' of x", "categories", "astype"):
            simple_fit(CATEGORICAL_DATAFRAME.zone, RESPONSE[:6])

    @require_packages(pd)
    def test_categorical_y(self):
        with self.assert_error("y", "categories", "drop NA rows"):
            fit(X, pd.Categorical(Y))

    @require_packages(pd)
    def test_categorical_from_cut(self):
        with self.assert_error("X", "categories", "dummies"):
            fit(pd.cut(np.arange(6), 3), [1, 9, 2, 1, 9, 3])

    @require_packages(pd, pa)
    def test_dictionary_in_an_arrow_table(self):
        with self.assert_error("column 'zone' of X", "categories", "In pandas"):
            fit(CATEGORICAL_ARROW_TABLE, [1, 9, 2, 1, 9, 3])

    @require_packages(pd, pa)
    def test_arrow_dictionary_in_a_dataframe(self):
        with self.assert_error("column 'zone' of X", "categories", "dummies"):
            fit(CATEGORICAL_ARROW_DATAFRAME, [1, 9, 2, 1, 9, 3])

    @require_packages(pd, pa)
    def test_arrow_dictionary_series(self):
        with self.assert_error("column 'zone' of x", "categories", "remove_unused"):
            mean(CATEGORICAL_ARROW_DATAFRAME.zone)

    @require_packages(pa)
    def test_arrow_dictionary_array(self):
        with self.assert_error("x", "categories"):
            mean(pa.array(Y).dictionary_encode())


class WrapperTypes(ErrorTestCase):
    error_type = TypeError

    @require_packages(pl)
    def test_polars_lazy_frame(self):
        with self.assert_error("X", "LazyFrame", ".collect()"):
            fit(pl.LazyFrame(COLUMNS), Y)

    @require_packages(pd, xr)
    def test_xarray_data_array(self):
        with self.assert_error("y", ".values"):
            fit(DATAFRAME, xr.DataArray.from_series(pd.Series(Y)))

    @require_packages(xr)
    def test_xarray_dataset(self):
        with self.assert_error("X", "Dataset", "zip(d['p'].values, d['q'].values)"):
            fit(make_dataset(COLUMNS), Y)

    @require_packages(units)
    def test_astropy_quantity_array(self):
        with self.assert_error("X", "Quantity", ".value"):
            fit(X * units.m, Y)

    @require_packages(units)
    def test_astropy_quantity_scalar(self):
        with self.assert_error("b", "Quantity", ".value"):
            predict([1], 2, 1 * units.m)

    @require_packages(unyt)
    def test_unyt_array(self):
        with self.assert_error("x", "unyt_array", ".value"):
            mean([1, 2] * unyt.m)

    @require_packages(pint, np)
    def test_pint_quantity_array(self):
        with self.assert_error("x", "Quantity", ".magnitude"):
            mean(pint.Quantity(np.array(Y), "m"))

    @require_packages(pint)
    def test_pint_quantity_scalar(self):
        with self.assert_error("x[1]", "Quantity", ".magnitude"):
            mean([1, pint.Quantity(2, "m")])

    @require_packages(sparse)
    def test_sparse_matrix(self):
        with self.assert_error("X", "csr_array", ".toarray()"):
            fit(sparse.csr_array(X), Y)
