_posts/2014-01-07-welcome-to-jekyll.md: complete structure_changed@11
_posts/2014-01-08-welcome-to-jekyll.md: complete structure_changed@11
_posts/2014-01-09-welcome-to-jekyll.md: complete structure_changed@11
