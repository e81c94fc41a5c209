documents/research/posts/ERFC-146.hugo.md: complete broken_link@97 broken_link@220
documents/research/posts/ERFC-248.hugo.md: incomplete link_changed@351 raw_markup@351 link_changed@355 link_changed@357 link_changed@359
documents/research/posts/ERFC-270.hugo.md: complete not_checked@27
documents/research/posts/ERFC-37.hugo.md: incomplete text_changed@394
documents/research/posts/ERFC-39.hugo.md: complete not_checked@44
documents/research/posts/ERFC-42.hugo.md: incomplete broken_link@187 broken_link@187 broken_link@189 not_checked@238 link_changed@306
documents/research/posts/ERFC-57.hugo.md: incomplete not_checked@77 raw_markup@77
