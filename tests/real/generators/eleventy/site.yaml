build: |
  cp "$PICTURE" .
  eleventy --quiet --output out
posts: posts
address: /posts/{}/
losses:
  liquid.md:
    missing_text:
      - The oven must be swept before the loaves go in.
      - Her recipe was never written down in her lifetime.
    missing_code: ["dough.rest(hours=12)\n"]
  nunjucks.md:
    missing_text: ['{% include "allergens.md" %}']
extensions_off:
  liquid.md:
    raw_markup: ["{{ title }}", "[^recipe]"]
  nunjucks.md:
    raw_markup: ["{% set loaves = 8 %}"]
