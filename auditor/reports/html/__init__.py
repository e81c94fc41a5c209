"""The HTML report: one page that asks the network for nothing, and can be read without its script."""

from auditor.reports.html.page import render

__all__ = ["render"]
