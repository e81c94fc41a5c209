source/_posts/CSS_ white-space.md: incomplete meaning_changed@9 meaning_changed@16
source/_posts/PHP Array.md: incomplete code_altered@134
