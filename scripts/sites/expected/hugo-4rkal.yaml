content/posts/url-shortener-go.md: incomplete code_altered@238 code_altered@248 code_altered@355 code_altered@365
