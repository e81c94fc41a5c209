recognise:
  - meta[name="generator"][content^="Ghost "]
  # Its own error page names no generator.
  - link[href*="/public/ghost.min.css"], link[href*="/public/ghost.css"]
hosts: ghost.io
body: [.gh-content, section.post-content, .post-full-content]
title: [h1.gh-article-title, .gh-article-excerpt]
boilerplate: [.kg-signup-card, .kg-cta-card]
chrome: aside.gh-post-upgrade-cta
markers:
  wall: aside.gh-post-upgrade-cta
  signed_in: '[data-portal="account"]'
  signed_out: '[data-portal="signin"]'
addresses:
  wall: ^/(private|signin)/
  # Anyone with this address gets the whole draft, with status 200.
  draft: /p/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/
