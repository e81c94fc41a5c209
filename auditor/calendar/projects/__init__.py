"""What each static site generator builds of a project's files, read from its configuration."""
