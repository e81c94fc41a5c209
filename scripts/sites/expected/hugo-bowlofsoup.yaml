content/posts/manually-upgrading-a-raspberry-pi-2.md: complete noindex@1
