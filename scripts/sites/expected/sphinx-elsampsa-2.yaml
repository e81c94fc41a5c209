docs/index.rst: complete not_checked@15
