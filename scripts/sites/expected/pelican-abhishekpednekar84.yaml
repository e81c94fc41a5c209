content/advanced-git.md: complete not_checked@17 not_checked@39 not_checked@45 not_checked@69 not_checked@75 not_checked@83 not_checked@89 not_checked@97 not_checked@113 not_checked@123 not_checked@129 not_checked@136 not_checked@143 not_checked@149 not_checked@155 not_checked@161 not_checked@167 not_checked@175 not_checked@178 not_checked@184 not_checked@190
content/css-selection.md: complete not_checked@14 not_checked@29
content/embedding-jupyter.md: incomplete text_changed@24 text_changed@24 not_checked@31 not_checked@46 not_checked@81 not_checked@86 text_changed@24 text_changed@24
content/flask-commands.md: complete not_checked@54 not_checked@93 not_checked@96 not_checked@119 not_checked@122
content/git-rebase.md: complete not_checked@95 not_checked@98 not_checked@120 not_checked@130
content/markdown-presentations.md: complete not_checked@31 not_checked@81 not_checked@121
