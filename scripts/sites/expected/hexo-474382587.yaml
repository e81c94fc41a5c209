source/_posts/PHP Array.md: incomplete code_altered@134
