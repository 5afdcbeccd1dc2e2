"""The tests are in a subpackage, so that no sdist includes them.

setuptools packs any tests/test*.py, but not the helpers and pages that they need.
"""

import tests  # noqa: F401  # Puts src on the path, even under `discover -s tests`.
