docs/api/index.md: complete broken_link@18 broken_link@19 broken_link@20 broken_link@21 broken_link@27 broken_link@28 broken_link@29 broken_link@30 broken_link@31
docs/getting-started/installation.md: complete structure_changed@23
docs/security/architecture.md: complete structure_changed@47 structure_changed@70
