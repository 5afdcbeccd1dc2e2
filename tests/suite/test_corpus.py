"""Bounds on both errors of the collinearity rule, over the tables in tests/corpus.py.

To see the effect of a threshold, change it and print the error counts:

    python3 -m tests.suite.test_corpus
"""

import unittest

from tests import corpus

TABLE_COUNT = 100
SEED = 1

# For each generator, the most dependent tables that `fit` may accept.
MAX_FALSE_NEGATIVES = {
    corpus.make_offset_pair: 1,
    corpus.make_offset_pair_with_pressure: 1,
    corpus.make_complementary_pair: 1,
    corpus.make_converted_units: 1,
    corpus.make_float32_units: 1,
    corpus.make_float32_shares: 1,
    corpus.make_seasonal_harmonics: 0,
    corpus.make_cancellation_error: 2,
    corpus.make_demeaned_constant: 0,
}

# For each generator, the most full-rank tables that `fit` may reject.
MAX_FALSE_POSITIVES = {
    corpus.make_polynomial: 0,
    corpus.make_smooth_curve: 0,
    corpus.make_product: 1,
    corpus.make_product_with_unit_factor: 45,  # The price of the unit-slope rule.
    corpus.make_two_instruments: 0,
    corpus.make_coordinates: 0,
    corpus.make_shared_outlier: 0,
    corpus.make_independent_float32: 0,
    corpus.make_tiny_units: 0,
}


def count_errors(make_table):
    """Return how many of the tables from `make_table` get the wrong decision."""
    is_dependent = make_table in MAX_FALSE_NEGATIVES
    tables = corpus.generate_tables(make_table, TABLE_COUNT, SEED)
    return sum(corpus.is_rejected(X) != is_dependent for X in tables)


class Corpus(unittest.TestCase):
    def assert_within_bounds(self, bounds):
        for make_table, bound in bounds.items():
            with self.subTest(make_table.__name__):
                self.assertLessEqual(count_errors(make_table), bound)

    def test_false_negatives(self):
        self.assert_within_bounds(MAX_FALSE_NEGATIVES)

    def test_false_positives(self):
        self.assert_within_bounds(MAX_FALSE_POSITIVES)


if __name__ == "__main__":
    for make_table, bound in (MAX_FALSE_NEGATIVES | MAX_FALSE_POSITIVES).items():
        error_count = count_errors(make_table)
        print(f"{make_table.__name__}: {error_count} of {TABLE_COUNT}, bound {bound}")
