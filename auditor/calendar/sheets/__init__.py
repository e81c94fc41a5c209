"""Reads a calendar from a spreadsheet: finds the header, tells the columns apart, and makes posts of the rows."""
