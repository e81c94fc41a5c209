build: |
  cp "$PICTURE" docs/
  cp -r node_modules/katex/dist docs/katex
  cp node_modules/mermaid/dist/mermaid.min.js docs/
  mkdocs build --quiet --site-dir out
posts: docs
address: /{}/
losses:
  blocks.md:
    missing_text:
      - The gate drops under its own weight once the pin is out.
      - Tallow was used until the war, and it smelled dreadful.
      - The pond takes two full tides to fill in that season.
      - A keeper is whoever holds the key that week.
      - Where the eels gather in the last week of October.
  code.md:
    missing_text:
      - Anything lower leaves the paddles dragging in the tail water.
      - ['--8<-- "includes/warranty.md"', ""]
    missing_code:
      - "    log.write(level)\n"
      - ['"includes/gauge.py"', '"includes/empty.py"']
      - ["includes/tides.py:spring", "includes/tides.py:neap"]
  inline.md:
    missing_text: [The figure comes from the harbour master's own tables.]
extensions_off:
  blocks.md:
    raw_markup: ['!!! warning "Mind your hands"', '=== "Summer"']
  code.md:
    raw_markup: ['--8<-- "includes/gauge.py"']
  inline.md:
    raw_markup: ["~~Tuesday~~", "[^tables]", "==high water==", "++ctrl+alt+del++", "{ .md-button }", ":material-water:"]
