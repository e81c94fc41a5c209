experimental: true
hosts: linkedin.com
body:
  - '[data-test-id="article-content-blocks"]'
  - .article-content__body
  - .prose
  - .update-components-update-v2__commentary
  - .attributed-text-segment-list__content
chrome: .visually-hidden
addresses:
  wall: ^/(authwall|login|uas/login)
