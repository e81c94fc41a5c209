docs/contributing/ai-policy.md: incomplete text_changed@25
docs/contributing/index.md: complete broken_link@12
docs/contributing/pullrequest.md: complete not_checked@55
docs/index.md: complete not_checked@2
docs/measurements/index.md: complete structure_changed@907 structure_changed@932 structure_changed@956 structure_changed@960
docs/reference/configuration.md: complete broken_link@150 structure_changed@198 broken_link@243 structure_changed@251 structure_changed@298 structure_changed@354 structure_changed@362
