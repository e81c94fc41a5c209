"""A post's stored text to `Document`: front matter, Markdown and its dialects, HTML and plain text."""
