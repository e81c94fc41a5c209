source/_posts/Android Retrofit.md: incomplete text_changed@104
source/_posts/Android View.md: complete not_checked@287
source/_posts/Android Volley.md: incomplete text_changed@92 code_altered@233
source/_posts/Android 基础.md: not_published
source/_posts/Android 屏幕适配.md: incomplete not_checked@16 missing_link@44
source/_posts/Android 构建知识.md: complete not_checked@32
source/_posts/Android 绘制过程.md: incomplete unreadable_on_phone@162
source/_posts/Android 进程保活.md: incomplete not_checked@23 code_altered@137 code_altered@159 code_altered@181
source/_posts/JAVA 基础.md: not_published
source/_posts/Java Thread.md: complete not_checked@64
source/_posts/操作系统.md: not_published
source/_posts/数据结构和算法.md: not_published
source/_posts/随手记.md: not_published
