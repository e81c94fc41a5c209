experimental: true
hosts: reddit.com
recognise: shreddit-post
title: h1[slot="title"]
unrendered: footnote
posts:
  - address: /comments/\w+/[^/]+/(?P<id>\w+)
    body:
      - shreddit-comment[thingid="t1_POST_ID"] > [slot="comment"]
      - "#thing_t1_POST_ID > .entry .md"
    neighbours: shreddit-post, .thing.link
    markers:
      more_pages: body # The comment's markup is unconfirmed, so not finding it proves nothing.
  - address: ^/
    body: ['shreddit-post [slot="text-body"] .md', 'shreddit-post [slot="text-body"]', .thing.link .usertext-body .md, shreddit-post]
    has_title: true
