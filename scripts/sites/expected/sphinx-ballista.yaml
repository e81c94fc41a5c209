docs/source/user-guide/cli.md: complete not_checked@1 not_checked@181
docs/source/user-guide/deployment/index.rst: complete not_checked@21
docs/source/user-guide/extensions-example.md: incomplete raw_markup@43 broken_link@531
docs/source/user-guide/introduction.md: incomplete link_changed@27 broken_link@27
docs/source/user-guide/python/index.rst: complete not_checked@21
