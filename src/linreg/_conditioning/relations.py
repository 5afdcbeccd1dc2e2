"""Find columns that are linearly dependent, exactly or up to their rounding error.

With V = M^-1[j][j], 1/V is the mean square of the residual when column j is
regressed on the other columns. If that is within the column's rounding variance,
the mean square of its rounding error, its coefficient describes only that error.

These terms are used below:

VIF                the variance inflation factor of column j, Var[x] V
partial VIF        the factor by which V falls when column k is removed. It equals
                   1 / (1 - rho**2), for the partial correlation rho of j and k.
variance in steps  Var[x] / u**2, where u is the column's quantization step
relation           column j, with the columns that are needed to reproduce it

Columns are indexed as in x, and any intercept has the index len(x).
"""

from decimal import Decimal

from linreg._conditioning.estimate import Inverse
from linreg._conditioning.quantization import estimate_quantization_steps
from linreg._exact.column import Column
from linreg._exact.rounding import to_decimal
from linreg.moments import covariance

ValueByColumn = dict[int, Decimal]
SubsetInverse = dict[int, ValueByColumn]  # The inverse of a principal submatrix of M.

# Mean squares over the rounding variance.
FLOAT_SIGNAL_TO_NOISE = 10**28  # E[x x] over that of a computed float.
SAVED_SIGNAL_TO_NOISE = 10**20  # Var[x] over that of data saved with 12 digits.

MIN_PARTIAL_VIF = 10**5  # About 300**2: too large a ratio of mean squares for chance.
MIN_VARIANCE_IN_STEPS = 10**5  # A step is then about a 300th of the SD, or less.
PRODUCT_BOUND_MARGIN = 10**5  # A dependence exceeds a product's bound by this factor.
SAMPLING_MARGIN = 300  # With few points, a product's partial VIF can be this times N.
FACTOR_TOLERANCE = Decimal("0.1")  # Relative, between E[t t] and 1 / slope**2.
MAX_SLOPE_ERROR = 2  # How many times its uncertainty a slope may be from 1.
MAX_CANDIDATES = 12  # More candidates than this may be the channels of a spectrum.


def compute_vif_threshold(m: int) -> int:
    """Return the smallest VIF at which any test can flag one of m columns.

    The quantization test has the lowest threshold. It needs Var[x] to be at least
    MIN_VARIANCE_IN_STEPS u u, and 1/V to be at most m u u / 4.
    """
    return 4 * MIN_VARIANCE_IN_STEPS // m


class DependenceSearch:
    """A search for dependent columns. Create and use it at the inverse's precision."""

    def __init__(self, inverse: Inverse, x: list[Column]) -> None:
        self.x, self.mean_squares = x, inverse.squares
        self.log10_vif_limit = inverse.log10_vif_limit
        self.M_inverse = {i: dict(enumerate(row)) for i, row in enumerate(inverse.rows)}
        self.Var = [to_decimal(covariance(u, u)) for u in x]
        # A constant column acts as an intercept.
        self.nonconstant = {j for j, variance in enumerate(self.Var) if variance > 0}
        # Each column's two steps are cached, since they cost a pass over its values.
        self.steps: dict[int, tuple[Decimal, Decimal]] = {}

    def find_within_float_error(self) -> list[int]:
        """Return columns that are dependent exactly or up to float rounding, or []."""
        rounding_variances = {}
        for j, (column, mean_square, variance) in enumerate(
            zip(self.x, self.mean_squares, self.Var)
        ):
            if column.is_exact:  # Use the smallest residual that the inverse resolves.
                rounding_variances[j] = mean_square.scaleb(-self.log10_vif_limit)
            else:
                rounding_variances[j] = max(
                    mean_square / FLOAT_SIGNAL_TO_NOISE,
                    variance / SAVED_SIGNAL_TO_NOISE,
                )
        candidates = self._list_candidates(rounding_variances)
        if not candidates:
            return []
        j = candidates[0]
        return list(self._reduce_to_relation(j, rounding_variances[j]))

    def find_within_quantization_error(self) -> list[int]:
        """Return columns that are dependent up to their quantization steps, or [].

        A column that resembles printed float32 may as well be typed, so it is tested
        with each of its two steps. The coarser one alone could hide a dependence.
        """
        # The first pass takes every column as typed.
        dependent_columns = self._find_within_steps(float32_steps={})
        # The second coarsens the steps of those that the first had to examine.
        float32_steps = {
            j: float32_step
            for j, (step, float32_step) in self.steps.items()
            if float32_step > step
        }
        if dependent_columns or not float32_steps:
            return dependent_columns
        return self._find_within_steps(float32_steps)

    def _find_within_steps(self, float32_steps: ValueByColumn) -> list[int]:
        """Return a linear dependence that holds up to the columns' steps, or [].

        `float32_steps` replaces the steps of the columns that it holds.
        """
        m, rounding_variances = len(self.x), {}
        for j, (column, variance) in enumerate(zip(self.x, self.Var)):
            vif = variance * self.M_inverse[j][j]
            if not column.is_exact and vif >= compute_vif_threshold(m):
                variance_in_steps = self._compute_variance_in_steps(j, float32_steps)
                # Rounding error limits a VIF to the order of the variance in steps.
                if variance_in_steps >= MIN_VARIANCE_IN_STEPS:
                    # Each of the m terms may have an error of half a step.
                    rounding_variances[j] = m * (variance / variance_in_steps) / 4
        candidates = self._list_candidates(rounding_variances)
        # In a spectrum, the other columns can replace any one that is removed.
        is_spectrum = len(candidates) > MAX_CANDIDATES
        # Otherwise test each candidate, so that a valid product hides no dependence.
        for j in candidates[:1] if is_spectrum else candidates:
            W = self._reduce_to_relation(j, rounding_variances[j])
            if self._is_linear_dependence(
                j, list(W), self.M_inverse if is_spectrum else W, float32_steps
            ):
                return list(W)
        return []

    def _list_candidates(self, rounding_variances: ValueByColumn) -> list[int]:
        """List the columns whose 1/V is within `rounding_variances`, best first."""
        ratios = {
            j: self.M_inverse[j][j] * rounding_variances[j] for j in rounding_variances
        }
        return sorted((j for j in ratios if ratios[j] >= 1), key=lambda j: -ratios[j])

    def _reduce_to_relation(self, j: int, rounding_variance: Decimal) -> SubsetInverse:
        """Return the inverse for column j's relation, by backward elimination.

        A column is removed if the rest still reproduce j within `rounding_variance`.
        """
        W = self.M_inverse
        # Try the smallest partial VIF first, and constant columns last. Otherwise a
        # nearly constant column, such as a timestamp, would replace the intercept.
        order = sorted(
            self.nonconstant - {j}, key=lambda k: _compute_partial_vif(W, j, k)
        )
        order += sorted(W.keys() - self.nonconstant - {j})
        for k in order:
            if W[j][j] / _compute_partial_vif(W, j, k) * rounding_variance >= 1:
                W = _remove_column(W, k)
        return W

    def _is_linear_dependence(
        self,
        j: int,
        relation: list[int],
        W: SubsetInverse,
        float32_steps: ValueByColumn,
    ) -> bool:
        """Return whether `relation` is a sum or a change of units for column j.

        If so, j cannot be reproduced without some other column, whose partial VIF is
        therefore huge. In a smooth curve, each column has a small one.

        A product t x also has a large partial VIF if t is nearly constant, since x
        is then nearly (t x) / E[t]. But that VIF has two upper bounds:

        1. The residual is x (t - E[t]) / E[t], so it is at most N = E[t t] / Var[t].
           Here t is in the relation, or outside it with 1 / E[t] as the slope.
        2. Digit counts add in a product, so it is at most the variance in steps of
           t x over that of x.

        A linear dependence exceeds the smaller bound by a wide margin.

        Two columns and an offset, like Celsius and Fahrenheit, need less. They are
        not x and t x, which share their zero, so the second bound needs no margin.
        They may be x and (x - c) t for a third column t, so the N of any such t keeps
        a margin. It is narrow, or any steady column near the slope would hide the
        pair. If they differ by the offset alone, no bound applies.
        """
        columns = self.nonconstant.intersection(relation)
        others = columns - {j}
        partial_vif = max(
            (_compute_partial_vif(W, j, k) for k in others), default=Decimal(0)
        )
        slopes = [abs(W[j][k] / W[j][j]) for k in others]  # Their sign is irrelevant.
        N_inside = self._compute_max_N(columns)
        N_outside = self._compute_max_N(self._find_factors(slopes) - columns)
        variances_in_steps = {
            k: self._compute_variance_in_steps(k, float32_steps) for k in columns
        }
        step_ratio = max(variances_in_steps.values()) / variances_in_steps[j]
        is_offset_pair = len(columns) == 2 and len(relation) > 2  # With a constant.
        if is_offset_pair and partial_vif > MIN_PARTIAL_VIF:
            if _is_unit_slope(slopes[0], partial_vif):
                return True
            if partial_vif > max(step_ratio, SAMPLING_MARGIN * N_outside):
                return True
        product_bound = min(max(N_inside, N_outside), step_ratio)
        return partial_vif > PRODUCT_BOUND_MARGIN * product_bound

    def _find_factors(self, slopes: list[Decimal]) -> set[int]:
        """Return the columns t that could be the factor in a product t x.

        The slope of x against t x is about 1 / E[t], so one of `slopes` must match.
        """
        return {
            t
            for t in self.nonconstant
            for slope in slopes
            if abs(self.mean_squares[t] * slope**2 - 1) <= FACTOR_TOLERANCE
        }

    def _compute_max_N(self, columns: set[int]) -> Decimal:
        """Return the largest N = E[t t] / Var[t] of `columns`, or 0 for none."""
        return max(
            (self.mean_squares[t] / self.Var[t] for t in columns), default=Decimal(0)
        )

    def _compute_variance_in_steps(
        self, j: int, float32_steps: ValueByColumn
    ) -> Decimal:
        """Return Var[x] / u**2 for column j, where u is its quantization step."""
        if j not in self.steps:
            self.steps[j] = estimate_quantization_steps(self.x[j])
        step, _ = self.steps[j]
        return self.Var[j] / float32_steps.get(j, step) ** 2


def _is_unit_slope(slope: Decimal, partial_vif: Decimal) -> bool:
    """Return whether `slope` is 1, as from Celsius to Kelvin, within its uncertainty.

    The relative uncertainty of the slope is at most 1 / sqrt(partial_vif).
    """
    return partial_vif * (slope - 1) ** 2 < MAX_SLOPE_ERROR**2


def _compute_partial_vif(W: SubsetInverse, j: int, k: int) -> Decimal:
    """Return the factor by which W[j][j] falls when column k is removed."""
    return W[j][j] / (W[j][j] - W[j][k] * W[k][j] / W[k][k])


def _remove_column(W: SubsetInverse, k: int) -> SubsetInverse:
    """Return the inverse for the columns other than k: a Schur complement of W."""
    others = [i for i in W if i != k]
    ratios = {j: W[k][j] / W[k][k] for j in others}
    return {i: {j: W[i][j] - W[i][k] * ratios[j] for j in others} for i in others}
