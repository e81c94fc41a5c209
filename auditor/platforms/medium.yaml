hosts: medium.com
recognise:
  - meta[property="al:android:package"][content="com.medium.reader"]
  - meta[property="al:android:app_name"][content="Medium"]
body:
  - article section[data-field="body"] # An account's export.
  - article section
unrendered: footnote
title:
  - h1[data-testid="storyTitle"]
  - .pw-post-title, .pw-subtitle-paragraph
  - article > header .p-name, article > .p-summary
boilerplate: .speechify-ignore
chrome: '[data-testid="post-preview"]'
markers:
  wall:
    - selector: script
      containing: '"isLockedPreviewOnly"\s*:\s*true'
  # The author is shown these too.
  gated_story:
    - article.meteredContent
    - selector: script[type="application/ld+json"]
      containing: '"isAccessibleForFree"\s*:\s*"?[Ff]alse'
  # The header's user icon and write button are there when signed out as well, so nothing proves a sign-in.
  signed_in: []
  signed_out: '[data-testid="headerSignInButton"]'
addresses:
  wall: ^/m/signin
  draft: ^/p/[0-9a-f]+/edit
