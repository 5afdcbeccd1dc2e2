"""Run `python3 -m unittest` or `pytest` at the top of a clone. No install is needed."""

import importlib
import os
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "src"))


def import_optional(name):
    """Import the module `name`, or return None if it is not installed."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return None


def require_packages(*modules):
    """Return a decorator that skips a test if any of the optional `modules` is None."""
    return unittest.skipUnless(all(modules), "needs an optional package")


def run_python(*args):
    """Run a Python subprocess that can import linreg, and return its output."""
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src")}
    return subprocess.check_output([sys.executable, *args], env=env, text=True)
