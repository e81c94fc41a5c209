recognise: meta[name="generator"][content*="Discourse"]
title: [.fancy-title, "h1[data-topic-id]"]
chrome: [a.anchor, .cooked-selection-barrier, .lightbox .meta, .badge-notification.clicks]
posts:
  # The second selector of each is for the plain page that Discourse serves to crawlers.
  - address: (?:/t/(?:[^/]*[^/\d][^/]*/)?\d+/|#post_)(?P<id>[2-9]|[1-9]\d+)(?:[/?#]|$)
    body: ["#post_POST_ID .cooked", "#post_POST_ID .post"]
    neighbours: "[id^='post_'] .cooked"
    markers:
      more_pages: .cooked # Posts load as one scrolls, so one that is not there may still exist.
  - address: ^/
    body: ["#post_1 .cooked", "#post_1 .post", ".topic-post:not(:has([id^='post_'])) .cooked"]
    neighbours: "[id^='post_'] .cooked"
    has_title: true
    markers:
      more_pages: .cooked
