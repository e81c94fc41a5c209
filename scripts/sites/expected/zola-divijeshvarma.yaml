content/Movies/list.md: complete not_checked@13
content/_index.md: incomplete title_mismatch@2
