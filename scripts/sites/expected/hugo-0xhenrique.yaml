content/Nazare-Beach.md: complete not_checked@10
content/guix-wallpapers.md: complete not_checked@20
content/monogatari.md: complete not_checked@9
content/why-i-chose-guix-over-nix.md: complete not_checked@11
content/why-the-hell-do-we-still-work.md: complete missing_from_feed@1
