docs/getting-started.md: incomplete extra_text@59
