_posts/full-stack/2025-01-03-node-and-security-headers.markdown: incomplete code_altered@87 code_altered@119 code_altered@87 code_altered@119
