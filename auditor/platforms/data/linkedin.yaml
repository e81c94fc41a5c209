experimental: true
hosts: linkedin.com
body: [.article-content__body, .prose, .update-components-update-v2__commentary]
chrome: .visually-hidden
addresses:
  wall: ^/(authwall|login|uas/login)
