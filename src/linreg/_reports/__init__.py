"""`explain` and `summary`, with their statistics and their formatting."""

from linreg._reports.inference import Summary, summary
from linreg._reports.working import explain

__all__ = ["Summary", "explain", "summary"]
