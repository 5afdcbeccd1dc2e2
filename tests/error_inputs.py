"""Inputs that the error tests share. A package that is not installed is None."""

import sqlite3
from collections import namedtuple
from contextlib import closing

from linreg import fit
from tests import import_optional

np = import_optional("numpy")
pd = import_optional("pandas")
pl = import_optional("polars")
pa = import_optional("pyarrow")
xr = import_optional("xarray")
pint = import_optional("pint")
unyt = import_optional("unyt")
units = import_optional("astropy.units")
masked = import_optional("astropy.utils.masked")
tables = import_optional("astropy.table")
fits = import_optional("astropy.io.fits")
sparse = import_optional("scipy.sparse")
sympy = import_optional("sympy")

X, Y = [[1, 0], [0, 1], [1, 1], [2, 1]], [3, 4, 6, 8]
RESPONSE = [3, 1, 4, 1, 5, 9, 2]  # An arbitrary y, for any other X.

# X again, with its columns labelled p and q.
COLUMNS = {"p": [1, 0, 1, 2], "q": [0, 1, 1, 1]}
DATAFRAME = pd and pd.DataFrame(COLUMNS)
PQ, QP = namedtuple("PQ", "p q"), namedtuple("QP", "q p")
LABELLED_FIT = fit(map(PQ._make, X), Y)

DATAFRAME_WITH_NAN = pd and pd.DataFrame({"x": [1, None, 3], "y": [2, 4, None]})
CATEGORICAL_DATAFRAME = pd and pd.DataFrame({"zone": pd.Categorical([1, 2, 3] * 2)})


def select_sqlite_rows(columns):
    """Return the rows of X as sqlite3.Rows. `columns` is SQL, such as "q, p"."""
    table = "with t(p, q) as (values (1, 0), (0, 1), (1, 1), (2, 1))"
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        return database.execute(f"{table} select {columns} from t").fetchall()


def make_dataset(columns):
    """Return an xarray Dataset with a variable for each item of the dict `columns`."""
    return xr.Dataset({name: ("row", cells) for name, cells in columns.items()})


def make_fits_table(rows):
    """Return `rows` as the data of an astropy FITS table."""
    return fits.table_to_hdu(tables.Table(rows=rows)).data
