content/blog/firstpost.md: not_published
content/blog/rc-return-statement.md: not_published
