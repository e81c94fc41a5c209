docs/source/how-to/configure-workflows/build-workflow.md: complete not_checked@12 broken_link@12 broken_link@136
docs/source/how-to/configure-workflows/engine-configuration.md: complete not_checked@48 broken_link@48
