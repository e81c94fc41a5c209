site/src/main/paradox/releases/migrations/index.md: complete not_checked@3 not_checked@5
site/src/main/paradox/releases/migrations/v0.12.0-Migration-Guide.md: complete structure_changed@135
site/src/main/paradox/releases/migrations/v0.8.0-Migration-Guide.md: complete broken_link@20 broken_link@34 broken_link@62 broken_link@334 broken_link@341 broken_link@341 broken_link@343 broken_link@371
