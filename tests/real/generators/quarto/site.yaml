build: |
  cp "$PICTURE" posts/ && cp "$PICTURE" .
  cp -r node_modules/katex/dist katex
  micromamba run --prefix "$TOOLS/conda" env QUARTO_PYTHON="$TOOLS/venv/bin/python" quarto render --quiet --no-execute-daemon
posts: posts
address: /posts/{}.html
losses:
  prose.qmd:
    missing_text:
      - The old gauge read a hand's breadth too high.
      - Neap tides give barely two hours of milling.
      - The clerk rounded every figure down to a whole sack.
      - ["{{< include _method.qmd >}}", ""]
  cells.qmd:
    missing_code: ["print(sum(sacks))\n"]
    missing_text: [The folded cell below works out the toll for the year.]
pitfalls:
  unclosed.qmd:
    raw_markup: ["::: {.callout-note}"]
