build: |
  cp "$PICTURE" src/
  mdbook build --dest-dir out
posts: src
address: /{}.html
header: "# {}"
losses:
  code.md:
    missing_text: [["{{#include parts/licence.md}}", ""]]
    missing_code:
      - "let per_turn = cogs * 2;\n"
      - ["parts/gears.rs:ratio", "parts/gears.rs:nothing"]
  extensions.md:
    missing_text:
      - Stop the wheel before you reach between the gears.
      - The small gear that the pit wheel drives.
      - Iron on iron is loud, and strikes sparks.
extensions_off:
  code.md:
    raw_markup: ["{{#title "]
  extensions.md:
    raw_markup: ["[!CAUTION]"]
