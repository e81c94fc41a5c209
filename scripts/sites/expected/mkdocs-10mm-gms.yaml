docs/decisions/0006-use-unified-tech-stack.md: complete structure_changed@11
docs/decisions/0007-modular-monolith-architecture.md: complete structure_changed@11 structure_changed@15
docs/decisions/0011-observability-strategy.md: incomplete text_changed@20 missing_text@25 missing_text@26 missing_text@27 missing_text@28 missing_text@29 missing_text@30
docs/standards/agile-workflow.md: complete structure_changed@8
docs/standards/coding-guidelines.md: incomplete missing_text@9 missing_text@10 structure_changed@75 missing_text@86 missing_text@86 missing_text@88 missing_text@89 missing_text@90 structure_changed@97 structure_changed@105 truncated@111
docs/standards/monitoring.md: incomplete structure_changed@27 structure_changed@33 missing_code@57
