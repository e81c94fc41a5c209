content/posts/ai-age.md: incomplete missing_text@9 missing_text@11 text_changed@21
content/posts/artificial-intelligence.md: complete not_checked@84
content/posts/ferrari-2024.md: complete not_checked@89
content/posts/ritza.md: complete not_checked@59
