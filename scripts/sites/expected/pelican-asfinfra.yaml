content/pages/reference/committer/index.md: not_published
