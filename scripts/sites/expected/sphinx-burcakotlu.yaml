docs/index.rst: complete not_checked@14
