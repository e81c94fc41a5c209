posts/sasstr-episode-431.md: complete not_checked@31
