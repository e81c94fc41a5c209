project = "The mill"
release = "2.1"
extensions = ["myst_parser", "sphinx.ext.todo", "sphinx.ext.extlinks", "sphinx.ext.doctest"]
extlinks = {"ticket": ("https://example.org/tickets/%s", "ticket %s")}
myst_enable_extensions = ["colon_fence", "deflist"]
exclude_patterns = ["parts.rst", "out"]
numfig = True
