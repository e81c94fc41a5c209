content/posts/lets-talk-about-trains.md: complete not_checked@649
content/posts/org-mode.md: incomplete missing_code@28
content/posts/the-best-of-lisp.md: incomplete meaning_changed@20
