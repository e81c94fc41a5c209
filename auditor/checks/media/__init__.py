"""Checks of images, embeds, diagrams and formulas."""
