# Imported from WordPress.
posts:
  - source: posts/open.html
    access: public
    date: "2026-03-04T09:00:00+00:00"
    url: https://example.org/open/
  - source: posts/private.html
    access: restricted
    date: "2026-03-04T09:00:00+00:00"
    url: https://example.org/private/
  - source: posts/screens.html
    access: public
    date: "2026-03-04T09:00:00+00:00"
    url: https://example.org/screens/
  - source: posts/draft.html
    access: public
