doc/user-guide/src/concepts/channels.md: complete broken_link@96
doc/user-guide/src/concepts/components.md: complete broken_link@86
