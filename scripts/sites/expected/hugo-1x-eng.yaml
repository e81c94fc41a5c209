content/posts/battling-the-multiscreen-barrier.md: complete not_checked@15
content/posts/memory-in-python.md: complete not_checked@29 not_checked@78 not_checked@92 not_checked@139 not_checked@176 not_checked@199 not_checked@241
content/posts/mutex-vs-semaphore.md: complete not_checked@19 not_checked@42 not_checked@159
