_posts/2013-12-19-thank-you-P2PU.md: complete not_checked@26
_posts/2014-01-26-EduCon.md: complete structure_changed@11 structure_changed@21
_posts/2014-01-26-Schmitter.md: incomplete text_changed@9
_posts/2014-02-10-Open-licenses-still-confused.md: complete not_checked@25
