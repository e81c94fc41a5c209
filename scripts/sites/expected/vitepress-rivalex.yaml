docs/features/language-selector.md: not_published
docs/features/languages.md: not_published
docs/features/rich-text.md: not_published
docs/features/translations.md: not_published
docs/guide/installation.md: complete broken_link@96
docs/guide/quick-start.md: not_published
