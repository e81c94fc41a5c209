docs/design.md: complete broken_link@6
docs/intro.md: incomplete unstyled@1 broken_link@68 not_checked@88 raw_markup@157
