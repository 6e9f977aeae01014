"""Findings, results and moves put into words, in each language."""
