content/articles/htb_example.md: complete broken_link@17
content/articles/nmap.md: incomplete meaning_changed@115 meaning_changed@115
content/articles/patching_playbook.md: incomplete meaning_changed@50
