docs/api.rst: complete not_checked@53
docs/index.rst: complete not_checked@12
docs/tutorial.rst: complete not_checked@31
docs/use.rst: complete not_checked@6
