"""Where each platform keeps the body, the chrome and the walls. A platform is a file in `data/`."""
