src/content/docs/development/dev_guides.md: incomplete text_changed@21 text_changed@39
src/content/docs/introduction/team.mdx: complete not_checked@14 not_checked@17 not_checked@24 not_checked@27 not_checked@34 not_checked@37 not_checked@44 not_checked@47 not_checked@54 not_checked@57
