blog/2023-04-21-Leet Code Weekly Challenge.md: incomplete code_altered@44 code_altered@44
