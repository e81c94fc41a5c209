content/5e/the-story-of-jabeddo.md: incomplete draft_is_live@1
content/5e/the-story-of-orel-bersk.md: incomplete draft_is_live@1
content/blog/the-oath-ive-sworn.md: incomplete draft_is_live@1 text_changed@15
