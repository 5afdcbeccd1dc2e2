"""The assertion of the error tests: an error's type, location and cause."""

import re
import unittest
from contextlib import contextmanager

from linreg import CollinearityError

MAX_MESSAGE_LENGTH = 200  # A CollinearityError may be longer.


class ErrorTestCase(unittest.TestCase):
    """Tests of calls that raise `error_type`, which a subclass sets."""

    @contextmanager
    def assert_error(self, location, *causes, has_weights=False, has_intercept=True):
        """Assert that the block raises exactly `error_type`, with a useful message.

        The message must start with `location` and contain each of `causes`. For a
        CollinearityError, `location` is the tuple of columns. The message may mention
        weights or an intercept only if the call has them.
        """
        with self.assertRaises(self.error_type) as caught:
            yield
        error, message = caught.exception, str(caught.exception)
        self.assertIs(type(error), self.error_type)
        if self.error_type is CollinearityError:
            self.assertEqual(error.columns, location)
            subject = re.split(" is | are ", message)[0]
            indexes = [0] if subject == "x" else map(int, re.findall(r"\d+", subject))
            self.assertEqual(tuple(indexes), location)
        else:
            self.assertRegex(message, rf"^(the )?{re.escape(location)}[ :]")
            self.assertLessEqual(len(message), MAX_MESSAGE_LENGTH)
        for cause in causes:
            self.assertIn(cause, message)
        if not has_weights:
            self.assertNotIn("weight", message)
        if not has_intercept:
            self.assertNotIn("intercept", message)
