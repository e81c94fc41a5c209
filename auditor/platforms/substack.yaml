hosts: substack.com
recognise: div.body.markup
body: [.available-content .body.markup, .body.markup]
title: [h1.post-title, h3.subtitle]
boilerplate: .subscription-widget-wrap, .subscribe-widget
chrome: .image-link-expand, .header-anchor-parent, .header-anchor-widget, label.hide-text
markers:
  # Free posts hold a paywall too, in a closed dialog.
  wall: :is(.paywall, h2.paywall-title):not(.modal-paywall, .modal-paywall *, [role="dialog"] *)
  signed_out: '[data-href*="sign-in"], a[href*="sign-in"]'
  # No draft marker: published posts can have h1.post-title.unpublished.
