hosts: dev.to
recognise: meta[property="forem:name"], meta[property="forem:domain"]
body: "#article-body"
title: "#main-title h1"
chrome:
  - .highlight__panel
  - p[data-alert-label]
markers:
  signed_in: meta[name="user-signed-in"][content="true"], body[data-user-status="logged-in"]
  signed_out: meta[name="user-signed-in"][content="false"], body[data-user-status="logged-out"]
  # A draft renders in full under its preview link.
  draft: '#article-show-container[data-published="false"]'
