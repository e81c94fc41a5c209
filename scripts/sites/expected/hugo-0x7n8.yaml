content/docs/about.md: incomplete not_checked@18 missing_text@18 not_checked@36
content/post/2022-04-04-pico-ctf-2022-web-exploitation.md: incomplete not_checked@14 broken_image@29 broken_image@32 broken_image@128 broken_image@132 broken_image@180
content/post/2024-01-11-awesome-tool.md: incomplete not_checked@14 meaning_changed@887
content/post/cyber-security.md: incomplete not_checked@14 missing_text@165 missing_text@257
content/post/dwm.md: incomplete not_checked@16 missing_text@21
content/post/fast-kali-repo.md: complete not_checked@16
content/post/fix-gaps.md: incomplete missing_text@28 truncated@166
content/post/open-vm.md: complete not_checked@17
content/post/pentest.md: complete not_checked@15
