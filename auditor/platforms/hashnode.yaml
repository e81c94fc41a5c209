# Known from Hashnode's starter kit. Comments share the class .hashnode-content-style, so it is not used.
hosts: [hashnode.dev, hashnode.com]
recognise: "#post-content-parent #post-content-wrapper"
body: "#post-content-wrapper"
unrendered: footnote
title: h1[data-query="post-title"]
addresses:
  draft: ^/(preview|draft)/[0-9a-f]{8,}
