build: |
  mkdir public && cp "$PICTURE" public/ && cp "$PICTURE" src/
  astro build --silent --outDir out
posts: src/content/docs
address: /{}/
losses:
  markdown.md:
    missing_text:
      - The pond is out of bounds while the terns are nesting.
      - Otters have been seen twice, both times before dawn.
    missing_code: ["count.add('heron');\n", "// Count from the hide, never from the bank\n"]
  components.mdx:
    missing_text:
      - Geese arrive in their hundreds with the first frosts.
      - Write down the hour and the height of the tide.
      - The hide has room for four people and one dog.
pitfalls:
  unknown-aside.md:
    raw_markup: ["::: note"]
