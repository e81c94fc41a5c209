hosts: wordpress.com
recognise:
  - link[rel="https://api.w.org/"]
  - meta[name="generator"][content^="WordPress"]
body: [.entry-content, .wp-block-post-content]
title: [h1.entry-title, h1.wp-block-post-title]
chrome:
  - .sharedaddy, .page-links, form.post-password-form
  - "#jp-post-flair, #jp-relatedposts, [id^='atatags-']"
markers:
  wall: form.post-password-form, div.paywall:not(:has(p:nth-of-type(4)))
  signed_in: "body.logged-in, #wpadminbar"
  # No signed_out: the profile of a post with a password holds that cookie and no sign-in.
  draft: :is(article, .hentry):is(.status-draft, .status-pending, .status-future):has(h1)
  removed: body.error404
