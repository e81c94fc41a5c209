content/blog/fifthpost.md: incomplete draft_is_live@1
content/blog/fourthpost/fourthpost.md: complete not_checked@14
