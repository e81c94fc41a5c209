docs/features/autoscaling.md: complete broken_link@27
docs/key-concepts.md: complete broken_link@30
docs/user-guides/primitives/custom-primitives.md: complete broken_link@9 broken_link@9
docs/walkthroughs/realtime-image-classification.mdx: complete broken_link@341 broken_link@341 broken_link@363 broken_link@363 broken_link@391 broken_link@391
docs/walkthroughs/setup_buildflow.md: incomplete structure_lost@31 raw_markup@32
