docs/get-started/basic-building.qmd: complete not_checked@32
docs/get-started/basic-content.qmd: complete not_checked@68
docs/get-started/basic-docs.qmd: complete not_checked@29
docs/get-started/crossrefs.qmd: complete broken_link@39 broken_link@40 not_checked@49
docs/get-started/dev-big-picture.qmd: incomplete not_checked@28 missing_link@96 broken_link@157
docs/get-started/dev-docstrings.qmd: complete broken_link@26 not_checked@29
docs/get-started/dev-prepare.qmd: complete not_checked@16
docs/get-started/dev-renderers.qmd: complete not_checked@33
docs/get-started/docstring-examples.qmd: complete not_checked@104
docs/get-started/extending.qmd: complete broken_link@67 not_checked@68
docs/get-started/extra-build-sequence.qmd: complete not_checked@11
docs/get-started/interlinks.qmd: incomplete broken_link@119 not_checked@121 missing_link@182 broken_link@205 broken_link@206
docs/get-started/overview.qmd: complete not_checked@20
docs/get-started/sidebar.qmd: complete not_checked@31
