hosts: news.ycombinator.com
recognise: "#hnmain .fatitem"
title: .fatitem .titleline
chrome: .reply
folded: tr.comtr.noshow, .comment.noshow # A collapsed comment, and the replies to it.
markdown: false
unrendered: [bold, heading, link, fence, code, table, strikethrough, footnote]
markers:
  signed_in: a#me
  signed_out: a[href^="login"]
  removed:
    - selector: body:not(:has(.fatitem))
      containing: ^No such item\.$
posts:
  - address: "#(?P<id>\\d+)$"
    body: tr.comtr[id="POST_ID"] .commtext
    neighbours: .fatitem .titleline, .commtext
    markers:
      # An author is still shown their own dead comment.
      removed:
        - selector: tr.comtr[id="POST_ID"] .comhead
          containing: \[dead\]
        - selector: tr.comtr[id="POST_ID"] .comment
          containing: ^\[(dead|flagged|deleted)\]$
      delayed:
        - selector: tr.comtr[id="POST_ID"] :is(.commtext, .comment)
          containing: ^\[delayed\]
      more_pages: a.morelink
  # A story or a comment on a page of its own. A comment's page also has an empty .toptext.
  - address: ^/(?:item\?(?:.*&)?id=(?P<id>\d+))?
    body: [.fatitem .commtext, .fatitem .toptext, ".fatitem:has(.titleline)"]
    neighbours: .fatitem .comhead
    has_title: true
    markers:
      untitled: .fatitem .onstory, .fatitem .commtext
      delayed:
        - selector: .fatitem :is(.commtext, .comment)
          containing: ^\[delayed\]
      removed:
        - selector: .fatitem .comhead
          containing: \[dead\]
        - selector: .fatitem .titleline
          containing: ^(\[flagged\] *)?\[dead\]|^\[(flagged|deleted)\]$
        - selector: .fatitem .comment
          containing: ^\[(dead|flagged|deleted)\]$
