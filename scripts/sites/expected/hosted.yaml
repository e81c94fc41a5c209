devto-01.md: complete not_checked@110
devto-02.md: complete noindex@1 not_checked@152
linkedin-01.md: complete not_checked@29
medium-01.md: complete not_checked@9
medium-02.md: complete not_checked@21
medium-03.md: complete not_checked@11 broken_link@19
medium-04.md: complete not_checked@9
medium-05.md: complete not_checked@5 broken_link@47 broken_link@57
medium-06.md: complete not_checked@7
stackexchange-02.md: complete not_checked@9
stackexchange-06.md: complete not_checked@9
substack-01.md: complete not_checked@35
substack-02.md: complete not_checked@5
