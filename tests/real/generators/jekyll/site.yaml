build: |
  cp "$PICTURE" .
  jekyll build --quiet --destination out
posts: _notes
address: /notes/{}/
losses:
  kramdown.md:
    missing_text:
      - The upper stone, which turns while the lower one lies still.
      - He came over from the mainland every second autumn.
      - Wear goggles, because the chips fly a long way.
    missing_code: ["  stone.lower_gently\n"]
  liquid.md:
    missing_text:
      - ["{% include_relative _parts/prices.md %}", ""]
      - Scales are checked once a year by the county.
    missing_code:
      - "sacks.each { |sack| weigh(sack) }\n"
      - ["_parts/toll.rb", "_parts/empty.rb"]
pitfalls:
  swallowed.md:
    text_changed: ["with {{ user.name }}"]
    code_altered: ["Hello {{ user.name }}!"]
extensions_off:
  liquid.md:
    raw_markup: ["{{ site.village }}", "{% include_relative _parts/prices.md %}"]
  kramdown.md:
    raw_markup: ["~~weekly~~"]
unpublished: [future.md]
