docs/contributing.rst: complete not_checked@124
docs/history.rst: incomplete code_altered@7
docs/index.rst: complete not_checked@19
docs/quickstart.rst: complete not_checked@12
docs/usage.rst: complete not_checked@10
