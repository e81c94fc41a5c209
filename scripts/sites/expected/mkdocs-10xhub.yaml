docs/api-reference/diagnostics.md: incomplete not_checked@3 raw_markup@3
docs/api-reference/providers.md: incomplete not_checked@3 raw_markup@3
docs/api-reference/types.md: incomplete not_checked@3 raw_markup@3
docs/best-practices/testing-strategies.md: complete structure_changed@1322
docs/core-concepts/type-safety.md: complete broken_link@537
docs/getting-started/first-app.md: complete broken_link@484 broken_link@485 broken_link@486 broken_link@487
docs/injection-patterns/inject-decorator.md: complete structure_changed@468
docs/scopes/singleton-scope.md: complete structure_changed@464 structure_changed@471
docs/testing/override-patterns.md: complete structure_changed@632 structure_changed@640 structure_changed@648
