content/post/extract-binary-from-photo/index.ko.md: incomplete meaning_changed@164
content/post/extract-binary-from-photo/index.md: incomplete meaning_changed@164
content/post/markdown-syntax/index.md: incomplete meaning_changed@163 not_checked@171 meaning_changed@163
content/post/mount-ext4-to-wsl2/index.ko.md: not_published
content/post/mount-ext4-to-wsl2/index.md: not_published
content/post/obs-split-audio/index.md: incomplete link_changed@28
