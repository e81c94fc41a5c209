hosts: github.com
recognise: meta[name="github-keyboard-shortcuts"], [data-testid="issue-body-viewer"]
body:
  - '[data-testid="issue-body-viewer"] .markdown-body'
  - "#readme article"
  - article.markdown-body
chrome: [.zeroclipboard-container, a.anchor]
folded: .email-hidden-reply
markers:
  signed_in: body.logged-in
  signed_out: body.logged-out
posts:
  - address: "#(?P<id>(?:(?:issue|discussion|gist|commit)comment-|discussion_r|pullrequestreview-)\\d+)$"
    body: ["#POST_ID .markdown-body", "[data-testid]:has(> #POST_ID) .markdown-body"]
    neighbours: .markdown-body
    markers:
      more_pages: body # Long threads fold their middle away.
