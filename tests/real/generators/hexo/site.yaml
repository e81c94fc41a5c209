build: |
  cp "$PICTURE" source/
  for post in tags damaged-tags; do mkdir source/_posts/$post && cp "$PICTURE" source/_posts/$post/; done
  hexo generate --silent --bail
posts: source/_posts
address: /{}/
losses:
  tags.md:
    missing_text:
      - A barge that misses the tide sits on the mud until morning.
      - Nothing heavier than a handcart may go on the jetty.
    missing_code:
      - "barge.make_fast(bow_line)\n"
      - ["lang:js moor.js", "lang:js from:1 to:1 moor.js"]
pitfalls:
  # This Hexo includes only a file that it could render as a page, and prints nothing for any other.
  python-file.md:
    missing_code: ["{% include_code lang:python tally.py %}"]
extensions_off:
  tags.md:
    raw_markup: ["{% blockquote The bargeman"]
