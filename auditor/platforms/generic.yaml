# Any site. The body is found by where the source aligns.
# Its chrome applies to every platform, and its markers and addresses to those that have none of that kind.
chrome:
  - pre button
  - pre :is(.copy, .copy-button, .copy-btn, .copy-code, .copybtn)
  - pre :is(.ln, .lnt, .lineno, .linenos, .line-number, .linenumber, .line-numbers-rows, .gutter):not(.code-line, .line)
  - td:is(.gutter, .linenos, .rouge-gutter, .lntd:first-child, .hljs-ln-numbers, .blob-num)
  - a:is(.headerlink, .hash-link)
  # A typeset formula's glyphs are not words.
  - :is(.katex, mjx-container, .MathJax, .MathJax_Preview) > *
markers:
  wall:
    # Sites also wrap the paid text itself in such a class, and a prompt holds no more than a few paragraphs.
    - :is([class*="paywall" i], [id*="paywall" i], [class*="regwall" i], [data-testid*="paywall" i]):not(html, body, :has(h1, article, p:nth-of-type(4)))
  gated_story:
    - selector: script[type="application/ld+json"]
      # Said of a part of the page, such as its comments, this does not mean the story.
      containing: '[{}](?![^{}]*(?:WebPageElement|cssSelector))[^{}]*"isAccessibleForFree"\s*:\s*"?[Ff]alse'
  sign_in_form: input[type="password"]
  signed_in: :is(a[href*="logout" i], a[href*="signout" i], a[href*="sign-out" i], a[href*="sign_out" i], form[action*="logout" i])
  challenge:
    - "#challenge-form, #challenge-running, #challenge-error-text" # Cloudflare
    - input[name="solution"] ~ input[name="js_challenge"], form[hidden] input[name="js_challenge"] # Reddit
    - script#anubis_challenge, div#px-captcha # Anubis and PerimeterX
    - iframe[src*="captcha-delivery.com"], iframe#main-iframe[src*="_Incapsula_Resource"] # DataDome and Imperva
    - selector: script, noscript # Cloudflare and AWS WAF
      containing: _cf_chl_opt|challenge-error-text|window\.gokuProps
    - selector: title
      containing: ^(Just a moment(\.\.\.|…)|Client Challenge|(Reddit - )?(Please wait for verification|Prove your humanity))$
    # A CAPTCHA on a page that has no post, no menu and no field to fill in guards the page, and not a form.
    - >-
      body:not(:has(article, nav, textarea:not([name*="captcha"]), input:not([type="hidden"], [type="submit"], [type="checkbox"])))
      :is(.g-recaptcha, .h-captcha, .cf-turnstile, iframe[src*="/recaptcha/"]):not(.grecaptcha-badge *)
addresses:
  wall: (?i)/(wp-)?(log-?in|sign[-_]?in|sign[-_]?up|auth|authorize|authwall|sso|subscribe|paywall|sessions?/new)(\.\w+)?([/?#]|$)
