# yaml-language-server: $schema=docs/calendar.schema.json
# The demo's calendar. scripts/demo serves these addresses, and checks each verdict against `expect`, a key of its own.
posts:
  - source: examples/demo/posts/sourdough.md
    url: http://127.0.0.1:8417/sourdough
    expect: complete
  - source: examples/demo/posts/backups.md
    url: http://127.0.0.1:8417/backups
    expect: incomplete
  - source: examples/demo/posts/tides.md
    url: http://127.0.0.1:8417/tides
    expect: gated
  - source: examples/demo/posts/old-news.md
    url: http://127.0.0.1:8417/old-news
    expect: gone
  - id: next-week
    title: Sharpening a chisel
