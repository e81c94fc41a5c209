"""Fetches pages with real Chromium. Nothing outside this package imports Playwright."""
