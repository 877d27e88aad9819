"""Findings, tables and charts in, as data; text and HTML out. It knows no study."""
