docs/advanced-topics.md: complete broken_link@41
docs/getting-started.md: complete broken_link@391
docs/infrastructure.md: complete broken_link@104
docs/producer-consumer-apis.md: complete broken_link@95
docs/quick-start.md: complete broken_link@225
