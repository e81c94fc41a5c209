build: |
  mkdir -p static && cp "$PICTURE" static/
  hugo --quiet --destination out
posts: content/posts
address: /posts/{}/
losses:
  extensions.md:
    missing_text:
      - Never stand on the wheel while the sluice is open.
      - The board that holds the pond back until the tide has dropped.
      - The surveyor counted them twice, on two different days.
      - Order new leather for the flour chute
    missing_code: ["    return head * flow * GRAVITY\n"]
  shortcodes.md:
    missing_text:
      - Apple wood is close in the grain and wears evenly against iron.
      - The miller's boy slept in the loft above the stones.
    missing_code: ["mill --grind wheat --until dusk\n"]
extensions_off:
  extensions.md:
    raw_markup: ["| Part ", "~~pine~~", "[^count]"]
    missing_text: [Visitors are welcome on the first Sunday of the month.]
unpublished: [future.md]
