hosts: bsky.app
paths: ^/profile/[^/]+/post/[a-z2-7]{13}/?$
via: api
unrendered: [bold, heading, link, fence, code, table, strikethrough, footnote]
