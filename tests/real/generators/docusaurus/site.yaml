build: |
  mkdir static && cp "$PICTURE" static/
  cp -r node_modules/katex/dist static/katex
  docusaurus build --out-dir out
posts: docs
address: /docs/{}/
losses:
  markdown.md:
    missing_text:
      - The sieve must never be run with its cover off.
      - Bran goes to the pig farm across the creek.
      - Silk was used until nylon became cheaper than mending it.
    missing_code: ["  sieve.shake(meal);\n"]
  components.mdx:
    missing_text:
      - Semolina is caught by the middle cloth of the three.
      - ['<Hygiene room="sifting room" />', ""]
    missing_code: [["<CodeBlock language=\"js\">{sieveSource}</CodeBlock>", "<CodeBlock language=\"js\">{''}</CodeBlock>"]]
