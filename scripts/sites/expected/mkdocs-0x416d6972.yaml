docs/license.md: complete broken_link@21
