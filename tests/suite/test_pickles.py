"""Results that were pickled with a release still load, with all of their state."""

import io
import pickle
import unittest
from collections import namedtuple

from linreg import CollinearityError, gauss, predict, summary
from tests import ROOT

X, Y = [[1, 0], [2, 1], [3, 0], [4, 1]], [4, 7, 6, 13]

# Users' pickles refer to these classes, so none may be renamed or moved.
STORED_CLASSES = {
    "linreg._conditioning.collinearity.CollinearityError",
    "linreg._conditioning.estimate.Inverse",
    "linreg._exact.arguments.Slopes",
    "linreg._reports.inference.Basis",
    "linreg._reports.inference.Prediction",
    "linreg._reports.inference.Summary",
    "linreg._reports.inference.Term",
    "linreg._reports.working.Text",
    "linreg.gauss.SingularMatrixError",
}


class RecordingUnpickler(pickle.Unpickler):
    """Reads the pickle of a release, and records which linreg classes it loads."""

    def __init__(self, version):
        path = ROOT / "tests" / f"results-{version}.pickle"
        super().__init__(io.BytesIO(path.read_bytes()))
        self.class_names = set()

    def find_class(self, module, name):
        if module.startswith("linreg"):
            self.class_names.add(f"{module}.{name}")
        return super().find_class(module, name)


class Pickles(unittest.TestCase):
    def assert_results_work(self, coefficients, result, predictions):
        """Check a stored fit, summary and prediction at [0, 0], for columns p and q."""
        self.assertEqual(predict(X, *coefficients), [3, 8, 7, 12])
        expected = summary(X, Y, names=["p", "q"])
        self.assertEqual(result, expected)
        self.assertEqual(str(result), str(expected))
        self.assertEqual(result.predict([[0, 0]]), predictions)
        swapped = [namedtuple("Row", "q p")(0, 1)]
        self.assertRaises(ValueError, predict, swapped, *coefficients)
        self.assertRaises(ValueError, result.predict, swapped)

    def test_results_from_0_3_0(self):
        self.assert_results_work(*RecordingUnpickler("0.3.0").load())

    def test_every_stored_class_from_0_5_1(self):
        unpickler = RecordingUnpickler("0.5.1")
        stored = unpickler.load()
        self.assertEqual(unpickler.class_names, STORED_CLASSES)

        result, [prediction] = stored["summary"], stored["predictions"]
        self.assert_results_work(stored["fit"], result, [prediction])
        term_fields = "name coefficient stderr t p low high"
        self.assertEqual(result.terms[0]._fields, tuple(term_fields.split()))
        prediction_fields = "value stderr low high new_low new_high"
        self.assertEqual(prediction._fields, tuple(prediction_fields.split()))

        text = stored["explanation"]  # Of explain([1, 2, 3], [2, 4, 9]).
        self.assertIn("y = 3.5 * x - 2.0", text)
        self.assertEqual(repr(text), text)

        self.assertIs(type(stored["collinearity_error"]), CollinearityError)
        self.assertEqual(stored["collinearity_error"].columns, (0, 1))
        self.assertIs(type(stored["singular_error"]), gauss.SingularMatrixError)
        self.assertIn("column 1", str(stored["singular_error"]))
