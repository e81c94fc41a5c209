"""Checks of lists, tables, quotations, a thread's order, and markup that is shown raw."""
