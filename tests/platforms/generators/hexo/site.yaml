build: |
  cp "$PICTURE" source/
  mkdir source/_posts/tags && cp "$PICTURE" source/_posts/tags/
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
      - ["lang:python moor.py", "lang:python from:1 to:1 moor.py"]
extensions_off:
  tags.md:
    raw_markup: ["{% blockquote The bargeman"]
