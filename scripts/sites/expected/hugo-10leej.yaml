content/5e/the-story-of-jabeddo.md: incomplete draft_is_live@1
content/5e/the-story-of-orel-bersk.md: incomplete draft_is_live@1
content/blog/the-oath-ive-sworn.md: incomplete draft_is_live@1 text_changed@15
content/guide/setting-up-nfs-on-debian-10-buster.md: incomplete meaning_changed@64 meaning_changed@84 meaning_changed@84 meaning_changed@85 meaning_changed@85 meaning_changed@86 meaning_changed@86
