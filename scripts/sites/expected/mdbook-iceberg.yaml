website/src/reference/setup_gpg.md: incomplete raw_markup@139
