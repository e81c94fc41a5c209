docs/Architecture/KeyFeatures.md: complete broken_link@95 broken_link@101 broken_link@102
