"""An iteration that does not converge raises ArithmeticError and does not hang."""

import unittest
from decimal import Decimal
from fractions import Fraction as F
from unittest.mock import patch

from linreg._conditioning.estimate import Inverse, solve_by_refinement
from linreg._reports import distributions


class IterationLimits(unittest.TestCase):
    def test_refinement_with_a_wrong_inverse(self):
        inverse = Inverse([[F(1)]], 20)
        inverse.rows = [[Decimal(2)]]  # The residual alternates between 1 and -1.
        self.assertRaisesRegex(
            ArithmeticError, "converge", solve_by_refinement, inverse, [F(1)]
        )

    def test_continued_fraction_past_its_limit(self):
        with (
            patch.object(distributions, "MAX_TERMS", 3),
            self.assertRaisesRegex(ArithmeticError, "beta function.*converge"),
        ):
            distributions.compute_p_value(Decimal(2), 5, 7)

    def test_newton_iteration_past_its_limit(self):
        with (
            patch.object(distributions, "MAX_NEWTON_STEPS", 1),
            self.assertRaisesRegex(ArithmeticError, "quantile.*dof=7.*converge"),
        ):
            distributions.compute_t_quantile(F(123, 124), 7)

    def test_extreme_level_converges(self):
        # With 2 degrees of freedom, t**2 = 2 level**2 / (1 - level**2).
        t = distributions.compute_t_quantile(1 - F(1, 10**3000), 2)
        self.assertAlmostEqual(t.scaleb(-1500), 1, places=15)
