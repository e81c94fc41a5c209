docs/deploy/cert-manager.md: complete structure_changed@10 structure_changed@27 structure_changed@68 structure_changed@76 structure_changed@80
docs/deploy/configurations.md: complete broken_link@70
