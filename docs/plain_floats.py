"""The article's whole method in plain floats, with nothing imported.

These four points lie on y = 2 x1 + 3 x2 + 1:

>>> a, b = fit([[1, 0], [0, 1], [1, 1], [2, 1]], [3, 4, 6, 8])
>>> [round(c, 9) for c in (*a, b)]  # Floats leave errors in the last digits.
[2.0, 3.0, 1.0]

linreg follows the same formulas exactly, and checks its input. This does neither,
so `fit` loses digits when x is far from 0: docs/accuracy.md shows how many.
"""


def E(x):
    """Return E[x], the sum of the values over n: Eq. (4).

    >>> E([1, 2, 6])
    3.0
    """
    return sum(x) / len(x)


def multiply_elements(x, y):
    """Multiply x and y elementwise, so that E[x y] is E(multiply_elements(x, y)).

    >>> multiply_elements([1, 2], [3, 4])
    [3, 8]
    """
    return [xi * yi for xi, yi in zip(x, y)]


def covariance(x, y):
    """Return Cov[x, y], the mean product of the deviations: Eq. (5).

    >>> covariance([1, 3], [2, 8])  # (-1 * -3 + 1 * 3) / 2
    3.0
    """
    E_x, E_y = E(x), E(y)
    return E([(xi - E_x) * (yi - E_y) for xi, yi in zip(x, y)])


def simple_fit(x, y):
    """Fit the line y = a x + b, Eq. (1), and return (a, b).

    >>> simple_fit([1, 3], [2, 8])  # a = 3 / 1 and b = 5 - a * 2
    (3.0, -1.0)
    """
    a = covariance(x, y) / covariance(x, x)  # Eq. (2)
    b = E(y) - a * E(x)  # Eq. (3)
    return a, b


def moment_matrix(X):
    """Return M, the matrix of E[xi xj], E[xi] and 1 in the last equation.

    >>> moment_matrix([[1], [3]])  # E[x x] = (1 + 9) / 2 and E[x] = (1 + 3) / 2
    [[5.0, 2.0], [2.0, 1.0]]
    """
    x = list(zip(*X))  # X has a row for each point, and x one for each variable.
    top = [[E(multiply_elements(xi, xj)) for xj in x] + [E(xi)] for xi in x]
    bottom = [E(xj) for xj in x] + [1.0]
    return [*top, bottom]


def moment_vector(X, y):
    """Return v, the vector of E[xi y] and E[y] in the last equation.

    >>> moment_vector([[1], [3]], [2, 8])  # (2 + 24) / 2 and (2 + 8) / 2
    [13.0, 5.0]
    """
    return [E(multiply_elements(xi, y)) for xi in zip(*X)] + [E(y)]


def solve(A, rhs):
    """Return the x for which A x = rhs, by Gaussian elimination.

    >>> solve([[1, 1], [2, -2]], [3, 2])  # x + y = 3 and 2x - 2y = 2
    [2.0, 1.0]
    """
    rows = [[*row, right] for row, right in zip(A, rhs)]  # [A | rhs]
    n = len(rows)
    for k in range(n):
        # The largest pivot keeps the factors small, and the rounding errors with them.
        pivot = max(range(k, n), key=lambda i: abs(rows[i][k]))
        rows[k], rows[pivot] = rows[pivot], rows[k]
        for i in range(k + 1, n):  # Clear column k below the diagonal.
            factor = rows[i][k] / rows[k][k]
            rows[i] = [u - factor * p for u, p in zip(rows[i], rows[k])]
    x = [0.0] * n
    for i in reversed(range(n)):  # Substitute back, from the last row up.
        known = sum(rows[i][j] * x[j] for j in range(i + 1, n))
        x[i] = (rows[i][n] - known) / rows[i][i]
    return x


def fit(X, y, intercept=True):
    """Return the a and b that meet Eqs. (1-6) and (1-7): the last equation, M^-1 v.

    >>> fit([[1], [2]], [1, 3], intercept=False)  # a = (1*1 + 2*3) / (1*1 + 2*2)
    ([1.4], 0.0)
    """
    M, v = moment_matrix(X), moment_vector(X, y)
    if not intercept:  # b is fixed at 0, so drop its row and column.
        return solve([row[:-1] for row in M[:-1]], v[:-1]), 0.0
    *a, b = solve(M, v)
    return a, b


def predict(X, a, b):
    """Return f(x) = a.x + b for each row x of X: Eq. (1-2).

    >>> predict([[1, 0], [10, 100]], [2, 3], 1)
    [3, 321]
    """
    return [sum(multiply_elements(a, x)) + b for x in X]


def squared_error(X, y, a, b):
    """Return I(a, b), the sum of the squared residuals: Eq. (1-5).

    >>> squared_error([[1], [2], [3]], [2, 4, 9], [2], 1)  # 1 + 1 + 4
    6
    """
    return sum((yi - fi) ** 2 for yi, fi in zip(y, predict(X, a, b)))
