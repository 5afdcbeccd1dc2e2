"""`explain`: the worked solution of a fit, in the article's order and symbols.

Apart from a table's own names, the text is ASCII, so that any terminal prints it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, combinations_with_replacement, count

from linreg import gauss
from linreg._conditioning.coefficients import compute_fitted_values, round_coefficients
from linreg._conditioning.estimate import multiply_matrix_vector
from linreg._exact import Column, Matrix, Rows, Vector, read_problem, read_system
from linreg._exact.rounding import to_decimal, use_precision
from linreg._reports.formatting import (
    format_decimal,
    format_input_value,
    format_operand,
    format_sum,
    format_table,
    wrap_lines,
)
from linreg.moments import E, covariance, moment_vector
from linreg.regression import least_squares

Formatter = Callable[[Fraction], str]

MAX_LISTED_POINTS = 20
MAX_EXPLAINED_COEFFICIENTS = 6
MIN_DIGITS = 6  # Four for the solution, and two guard digits for the steps.

# A fraction is printed as such if its numerator times its denominator is below this.
MAX_STEP_FRACTION_SIZE = 10**5
MAX_SOLUTION_FRACTION_SIZE = 10**12


class Text(str):
    """A str whose repr is the text itself, for the prompt and for notebooks.

    Pickles refer to this class, so it must keep its name and its module.
    """

    __repr__ = str.__str__


def explain(X: Matrix, y: Vector, *, intercept: bool = True) -> str:
    """Return the worked solution of a fit, to check by hand or on a calculator.

    >>> print(explain([1, 2, 3], [2, 4, 9]))  # doctest: +ELLIPSIS
    1. The points
    ...
    R1 [  14/3  2  |  37/3  ]
    R2 [     2  1  |     5  ]
    ...
      R2 <- R2 - 3/7 * R1
    ...
    R2: b = (-2/7) / (1/7) = -2
    R1: a = (37/3 - 2 * (-2)) / (14/3) = 7/2
    ...

    X may be a flat x. Decimals have enough digits for the steps to reach the solution
    to 4 digits. Tables list the first 20 points, and above six coefficients only the
    fitted equation is given. It raises the same errors as `fit`.
    """
    x, y = read_problem(X, y, intercept)
    return Text("\n\n".join(_generate_sections(x, y, intercept)))


def _generate_sections(x: list[Column], y: Column, intercept: bool) -> Iterator[str]:
    """Yield the headings and paragraphs of the worked solution, in order."""
    c, estimate = least_squares(x, y, intercept)
    a, b = round_coefficients(c, x, y)
    subscripts = [""] if len(x) == 1 else range(1, len(x) + 1)
    variables = {f"x{j}": u for j, u in zip(subscripts, x)}
    unknowns = [f"a{j}" for j in subscripts] + (["b"] if intercept else [])
    legend = [f"{k} = {u.label}" for k, u in variables.items() if u.label is not None]
    coefficient_texts = map(str, [*a, b][: len(c)])
    equation = "y = " + format_sum(coefficient_texts, [*variables, ""])
    if len(c) > MAX_EXPLAINED_COEFFICIENTS:
        yield wrap_lines(*legend, equation)
        yield "Steps are shown for up to six coefficients. For a table, use summary."
        return

    # Read M and v as `gauss` does, in case an edit of the formulas has added floats.
    M, v, _ = read_system(estimate.M, moment_vector(x, y)[: len(c)])
    inverse = gauss.inverse(M)
    data = variables | {"y": y}
    is_exact = all(u.is_exact for u in data.values())
    format_value: Formatter = str
    if not (
        is_exact
        and _measure_fractions(*chain(*M, *inverse, c)) < MAX_STEP_FRACTION_SIZE
    ):
        digits = _count_required_digits(M, inverse, c)
        format_value = partial(format_decimal, digits=digits)
        legend.append(f"Long results are rounded to {digits} significant digits.")
    section = count(1)

    yield f"{next(section)}. The points"
    yield format_table(_format_points(data, {}, format_value))
    if legend:
        yield wrap_lines(*legend)

    yield f"{next(section)}. The expectations, each a sum over n: Eq. (4)"
    yield wrap_lines(*_format_expectations(data, format_value))

    rows = [[*row, right] for row, right in zip(M, v)]
    yield f"{next(section)}. The system of equations, written as [ M | v ]"
    yield _format_system(rows, unknowns, format_value)

    if steps := list(_format_elimination(rows, unknowns, format_value)):
        yield f"{next(section)}. Elimination, until only zeros stand below the diagonal"
        yield from steps

    yield f"{next(section)}. Back substitution, from the last row up"
    yield wrap_lines(*_format_substitution(rows, c, unknowns, format_value))

    yield f"{next(section)}. The same by the inverse, as in the article: M^-1 v"
    yield "M^-1 =\n" + format_table(
        ["[", *map(format_value, row), "]"] for row in inverse
    )
    for unknown, row, cj in zip(unknowns, inverse, c):
        products = format_sum(map(format_value, row), map(format_value, v))
        yield wrap_lines(f"{unknown} = {products} = {format_value(cj)}")

    yield f"{next(section)}. The answer"
    if is_exact and _measure_fractions(*c) < MAX_SOLUTION_FRACTION_SIZE:
        yield wrap_lines(
            "Exactly:", *(f"{name} = {cj}" for name, cj in zip(unknowns, c))
        )
    yield wrap_lines("In the nearest floats:", equation)

    f = compute_fitted_values(c, x)
    r = y - f
    yield f"{next(section)}. The check, from the residuals r = y - f(x)"
    yield format_table(_format_points({"y": y}, {"f(x)": f, "r": r}, format_value))
    yield wrap_lines(*_format_derivatives(variables, r, unknowns, format_value))

    if len(x) == 1 and intercept:
        yield f"{next(section)}. The same answer from Eqs. (2) to (5)"
        yield from _format_simple_fit(x[0], y, c, format_value)


def _measure_fractions(*fractions: Fraction) -> int:
    """Return the largest numerator times denominator among `fractions`."""
    return max(abs(u.numerator * u.denominator) for u in fractions)


def _count_required_digits(M: Rows, inverse: Rows, c: list[Fraction]) -> int:
    """Return enough digits for the printed steps to reach c to 4 digits.

    A relative error in M and v changes c by up to |M^-1| |M| |c| times as much.
    Relative to |c|, that is the componentwise condition number.
    """
    error_bounds = list(map(abs, c))
    for matrix in M, inverse:
        error_bounds = multiply_matrix_vector(
            [list(map(abs, row)) for row in matrix], error_bounds
        )
    condition = max(bound / (abs(cj) or 1) for bound, cj in zip(error_bounds, c))
    with use_precision(MIN_DIGITS):
        return MIN_DIGITS + to_decimal(condition).adjusted()


def _format_points(
    inputs: dict[str, Column], results: dict[str, Column], format_value: Formatter
) -> Iterator[list[str]]:
    """Yield the table rows for the first points. Only `results` are rounded."""
    texts = [
        map(partial(format_input_value, is_exact=u.is_exact), u)
        for u in inputs.values()
    ]
    texts += [map(format_value, u) for u in results.values()]
    yield ["i", *inputs, *results]
    for i, cells in enumerate(zip(*texts), 1):
        if i > MAX_LISTED_POINTS:
            yield ["..."] * (1 + len(cells))
            return
        yield [str(i), *cells]


def _format_expectations(
    data: dict[str, Column], format_value: Formatter
) -> Iterator[str]:
    """Yield the calculation of each entry of M and v from the columns in `data`."""
    *pairs, _ = combinations_with_replacement(data, 2)  # The last is y y.
    products = {f"{p} {q}": data[p] * data[q] for p, q in pairs}
    for name, u in (data | products).items():
        total = format_operand(format_value(u.sum()))
        yield f"E[{name}] = {total} / {u.n} = {format_value(E(u))}"


def _format_system(rows: Rows, unknowns: list[str], format_value: Formatter) -> str:
    """Return the augmented matrix `rows` as a table, headed by `unknowns`."""
    lines = [["", *unknowns, "", "", ""]]
    for i, row in enumerate(rows, 1):
        *left, right = map(format_value, row)
        lines.append([f"R{i} [", *left, "|", right, "]"])
    return format_table(lines)


def _format_elimination(
    rows: Rows, unknowns: list[str], format_value: Formatter
) -> Iterator[str]:
    """Reduce `rows` in place, and yield each column's row operations and result."""
    # M is positive definite, so no pivot is zero and no rows are swapped.
    for k, unknown in enumerate(unknowns):
        steps = []
        for i in range(k + 1, len(rows)):
            if rows[i][k] != 0:
                terms = [f"R{i + 1}", format_value(-rows[i][k] / rows[k][k])]
                steps.append(f"  R{i + 1} <- " + format_sum(terms, ["", f"R{k + 1}"]))
        if steps:
            gauss.clear_column(rows, k)
            yield wrap_lines(f"Clear the {unknown} column:", *steps)
            yield _format_system(rows, unknowns, format_value)


def _format_substitution(
    rows: Rows, c: list[Fraction], unknowns: list[str], format_value: Formatter
) -> Iterator[str]:
    """Yield the back substitution that gives c from the triangular `rows`."""
    for i in reversed(range(len(c))):
        *left, right = rows[i]
        solved_indexes = [j for j in range(i + 1, len(c)) if left[j] != 0]
        numbers = [
            format_value(right),
            *(format_value(-left[j]) for j in solved_indexes),
        ]
        numerator = format_sum(
            numbers, ["", *(format_value(c[j]) for j in solved_indexes)]
        )
        quotient = (
            f"{format_operand(numerator)} / {format_operand(format_value(left[i]))}"
        )
        yield f"R{i + 1}: {unknowns[i]} = {quotient} = {format_value(c[i])}"


def _format_derivatives(
    variables: dict[str, Column],
    r: Column,
    unknowns: list[str],
    format_value: Formatter,
) -> Iterator[str]:
    """Yield I and its derivatives from the residuals r, which expose a wrong M."""
    yield "Eq. (1-5): I = sum(r * r) = " + format_value((r * r).sum())
    for a, (name, x) in zip(unknowns, variables.items()):
        total = format_value(-2 * (x * r).sum())
        yield f"Eq. (1-6): dI/d{a} = -2 * sum({name} * r) = {total}"
    if "b" in unknowns:
        yield "Eq. (1-7): dI/db = -2 * sum(r) = " + format_value(-2 * r.sum())


def _format_simple_fit(
    x: Column, y: Column, c: list[Fraction], format_value: Formatter
) -> Iterator[str]:
    """Yield the calculation of the line c from the means and covariances of x and y."""
    dx, dy = x - E(x), y - E(y)
    values = [E(x), E(y), covariance(x, y), covariance(x, x), *c]
    E_x, E_y, cov_xy, cov_xx, a, b = map(format_value, values)
    columns = {"dx": dx, "dy": dy, "dx * dy": dx * dy, "dx * dx": dx * dx}
    sums = ["sum", *(format_value(u.sum()) for u in columns.values())]
    quotient = f"{format_operand(cov_xy)} / {format_operand(cov_xx)}"
    yield "The deviations from the means are dx = x - E[x] and dy = y - E[y]."
    yield format_table([*_format_points({}, columns, format_value), sums])
    yield wrap_lines(
        "Eq. (5): Cov[x, y] = E[dx * dy] = " + cov_xy,
        "Eq. (5): Cov[x, x] = E[dx * dx] = " + cov_xx,
        f"Eq. (2): a = Cov[x, y] / Cov[x, x] = {quotient} = {a}",
        f"Eq. (3): b = E[y] - a E[x] = "
        f"{E_y} - {format_operand(a)} * {format_operand(E_x)} = {b}",
    )
