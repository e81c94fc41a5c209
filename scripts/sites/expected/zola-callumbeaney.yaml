content/blog/christmasCard.md: complete not_checked@26 not_checked@34 not_checked@100 not_checked@101 not_checked@118 not_checked@119 not_checked@125 not_checked@139 not_checked@140 not_checked@141 not_checked@157 not_checked@159 not_checked@173 not_checked@177 not_checked@178 not_checked@191 not_checked@218
content/blog/gawain.md: complete not_checked@85 not_checked@127 not_checked@161 not_checked@174
content/blog/hackathon.md: complete not_checked@112 not_checked@126 not_checked@128 not_checked@139 not_checked@140 not_checked@152 not_checked@156 not_checked@169 not_checked@171 not_checked@183 not_checked@184 not_checked@185 not_checked@186 not_checked@202 not_checked@214
content/blog/insecurity.md: complete not_checked@16
content/blog/pumpkinPie.md: complete not_checked@13 not_checked@37
content/blog/typewriters.md: complete not_checked@11
content/links/articles.md: complete broken_link@17 not_checked@23 broken_link@44
