src/future-proofing.md: complete broken_link@116
