"""Parses Markdown with a dialect's rules, and renders it as HTML whose elements know their source line."""
