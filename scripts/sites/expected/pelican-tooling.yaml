content/pages/draft-asf-token-standard-faq.md: complete broken_link@8
content/pages/index.md: incomplete title_mismatch@1
