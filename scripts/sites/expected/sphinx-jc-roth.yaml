docs/index.rst: complete not_checked@16 not_checked@27
docs/rcfdtd.rst: complete not_checked@7
docs/reference.rst: complete not_checked@13 not_checked@26
docs/start.rst: complete not_checked@82
