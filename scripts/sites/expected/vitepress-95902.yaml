docs/presentation.md: complete not_checked@5
