build: |
  cp -r docs out && cp "$PICTURE" out/
  cp node_modules/docsify/dist/docsify.min.js node_modules/docsify/dist/themes/core.min.css out/
posts: docs
address: /#/{}
header: "# {}"
losses:
  helpers.md:
    missing_text:
      - The causeway is under water for two hours either side of high tide.
      - The last boat goes back at six in the evening.
      - ["[The fares](_parts/fares.md ':include')", ""]
    missing_code: [["_parts/crossing.js ':include :type=code :fragment=safe'", "_parts/crossing.js ':include :type=code :fragment=nothing'"]]
