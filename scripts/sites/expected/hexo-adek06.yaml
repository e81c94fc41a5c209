source/_posts/CSRF-和-XSS.md: incomplete link_changed@23
source/_posts/调度算法（一）.md: incomplete raw_markup@40
source/_posts/调度算法（二）.md: incomplete raw_markup@26
