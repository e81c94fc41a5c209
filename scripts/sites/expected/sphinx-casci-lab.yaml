docs/source/bibliography.rst: complete not_checked@4
docs/source/index.rst: complete not_checked@70
docs/source/reference/closure.rst: complete not_checked@2
docs/source/reference/dijkstra.rst: complete not_checked@2
docs/source/reference/distance.rst: complete not_checked@2
docs/source/reference/index.rst: complete not_checked@8
docs/source/reference/utils.rst: complete not_checked@2
docs/source/tutorial.rst: complete not_checked@151
