src/content/posts/2023/bootstrap-5-3-0.md: complete not_checked@44 not_checked@196 not_checked@199 not_checked@203 not_checked@208 not_checked@249
