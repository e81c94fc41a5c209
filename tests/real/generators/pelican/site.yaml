build: |
  cp "$PICTURE" content/
  pelican --quiet --output out content
posts: content
address: /{}.html
header: "Title: {}\nDate: 2020-01-01"
losses:
  extensions.md:
    missing_text:
      - Flour dust burns, so no lamp is ever carried upstairs.
      - The wooden funnel that feeds grain into the eye of the stone.
      - The ledger for that year was eaten by mice.
    missing_code: ["    hoist.lower(sack)\n", "    bins.sweep()\n"]
pitfalls:
  highlighted.md:
    unreadable_in_dark: [hoist --test]
extensions_off:
  extensions.md:
    raw_markup: ["!!! danger", "Floor | Use", "[^ledger]"]
unpublished: [draft.md]
