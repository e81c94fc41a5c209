content/about.md: complete broken_card@1
content/posts/ai-age.md: incomplete broken_card@1 missing_text@9 missing_text@11 text_changed@21
content/posts/artificial-intelligence.md: complete not_checked@84
content/posts/ferrari-2024.md: complete not_checked@89
content/posts/hello-there.md: complete broken_card@1
content/posts/ritza.md: complete broken_card@1 not_checked@59
content/posts/ughstandup.md: complete broken_card@1
content/startup-ideas.md: complete broken_card@1
