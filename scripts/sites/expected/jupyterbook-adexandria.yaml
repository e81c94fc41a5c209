pages/developer.md: not_published
pages/experimental.md: not_published
