devto-01.md: complete not_checked@14 not_checked@18 not_checked@24 not_checked@26
devto-02.md: incomplete not_checked@5 not_checked@43 code_altered@149
devto-03.md: incomplete structure_changed@3 code_altered@16
discourse-01.md: complete not_checked@62 not_checked@71
discourse-02.md: complete not_checked@64
discourse-05.md: complete not_checked@5
discourse-09.md: incomplete text_changed@31 text_changed@31 text_changed@36
discourse-10.md: complete not_checked@80
discourse-12.md: complete not_checked@2
docusaurus-01.md: complete broken_link@87 broken_link@97
docusaurus-02.md: complete broken_link@12 broken_link@13 broken_link@14 broken_link@15 broken_link@16 broken_link@17 broken_link@18 broken_link@19 broken_link@20 broken_link@21 broken_link@24 broken_link@28 broken_link@29 broken_link@30 broken_link@31 broken_link@32 broken_link@33 broken_link@34
ghost-01.md: complete not_checked@22
ghost-02.md: complete not_checked@52
ghost-06.md: complete not_checked@31
github-01.md: complete not_checked@4
github-09.md: complete not_checked@7
hashnode-01.md: complete not_checked@3
hashnode-02.md: complete not_checked@11 not_checked@48 not_checked@66
hashnode-03.md: complete not_checked@70
hashnode-04.md: complete not_checked@3
hashnode-06.md: complete not_checked@26
hashnode-07.md: complete not_checked@15
hashnode-08.md: complete not_checked@3
hashnode-09.md: complete not_checked@7
hashnode-10.md: complete not_checked@20
hexo-01.md: complete not_checked@105 structure_changed@208
hexo-03.md: incomplete text_changed@40
hexo-04.md: complete not_checked@24 not_checked@72
mkdocs-01.md: complete not_checked@16 not_checked@163 broken_link@296 broken_link@329 broken_link@544 broken_link@749 broken_link@770 broken_link@800 broken_link@946
mkdocs-02.md: complete broken_link@11 not_checked@17 broken_link@108 broken_link@167 broken_link@180 broken_link@272 broken_link@337 broken_link@352
mkdocs-03.md: complete not_checked@10 broken_link@14 broken_link@42 broken_link@670 broken_link@982 broken_link@1066
mkdocs-04.md: complete not_checked@14 broken_link@43 broken_link@78
mkdocs-05.md: complete not_checked@9 not_checked@52
pandoc-02.md: complete not_checked@19 structure_changed@27 not_checked@141 broken_link@175
pandoc-03.md: complete not_checked@11 broken_link@43 broken_link@131 broken_link@170
pandoc-04.md: complete not_checked@297 not_checked@369 not_checked@375
pandoc-05.md: complete broken_link@10 broken_link@10 not_checked@13 structure_changed@93
pandoc-06.md: complete not_checked@11 not_checked@17
qiita-01.md: complete not_checked@38
qiita-03.md: complete not_checked@65
qiita-06.md: complete not_checked@79
rustblog-02.md: complete broken_link@122
stackexchange-02.md: complete not_checked@1
stackexchange-04.md: complete not_checked@7
substack-02.md: incomplete extra_text@41
substack-06.md: complete noindex@1
