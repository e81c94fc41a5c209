source/_posts/letv.md: complete not_checked@17
source/_posts/习题.md: complete not_checked@47
