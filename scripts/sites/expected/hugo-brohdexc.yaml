content/blog/2026-01-21-PasswordCracking1010.md: complete broken_link@114
content/blog/2026-03-01-HackUSU2026.md: complete not_checked@36 not_checked@43 not_checked@43 not_checked@43 not_checked@43 not_checked@43 not_checked@43 not_checked@144 not_checked@148 not_checked@148 not_checked@148
content/courses/passwordcracking/1510_IntroToHashcat.md: complete broken_link@105
content/courses/passwordcracking/1515_HashcatLab.md: complete broken_link@13 broken_link@27
content/courses/passwordcracking/1520_IntroToJohn.md: complete broken_link@99
content/courses/passwordcracking/1525_JohnLab.md: complete broken_link@28
content/courses/passwordcracking/1530_IntroToOphcrack.md: complete broken_link@13
content/page/about.md: complete broken_link@8
content/reference-articles/2015-02-20-test-markdown.md: complete not_checked@26
content/reference-articles/2017-03-05-math-sample.md: complete not_checked@10
content/reference-articles/2017-03-20-photoswipe-gallery-sample.md: complete not_checked@10 not_checked@11 not_checked@12 not_checked@13
