docs/book/src/concepts/login-modes.md: complete broken_link@5
docs/book/src/concepts/login-modes/azurepipelines.md: incomplete meaning_changed@131
docs/book/src/concepts/login-modes/devicecode.md: complete broken_link@5
