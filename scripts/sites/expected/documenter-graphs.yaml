docs/src/core_functions/core.md: complete not_checked@7
docs/src/core_functions/interface.md: complete not_checked@7
docs/src/core_functions/module.md: complete not_checked@7
docs/src/core_functions/operators.md: complete not_checked@7
docs/src/core_functions/persistence.md: complete not_checked@7
docs/src/core_functions/simplegraphs.md: complete not_checked@7
docs/src/core_functions/simplegraphs_generators.md: complete not_checked@7
docs/src/core_functions/wrappedgraphs.md: complete not_checked@9
