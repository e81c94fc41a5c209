blog/2024-09-10_lions_and_bunnies/index.md: incomplete missing_text@13
blog/2025-02-06-from_the_Nile_to_the_Euphrates/index.md: incomplete missing_text@11
blog/2025-06-25-surrender-or-ceasefire/index.md: incomplete missing_text@14
blog/2025-07-16_prayer_of_a_warrior/index.md: incomplete missing_text@13
blog/2026-01-08_sadducees_and_pharisees/index.md: incomplete missing_text@14
blog/2026-07-21_israeli_democrats_party/index.md: incomplete missing_text@13
docs/UN/how_to_expel_rf_from_un.mdx: complete not_checked@103
docs/metaphysics/consciousness_and_existence.md: complete not_checked@58
i18n/ru/docusaurus-plugin-content-blog/2024-09-10_lions_and_bunnies/index.md: incomplete missing_text@13
i18n/ru/docusaurus-plugin-content-blog/2025-02-06-from_the_Nile_to_the_Euphrates/index.md: incomplete missing_text@11
i18n/ru/docusaurus-plugin-content-blog/2025-05-26-Jerusalem-Day/index.mdx: incomplete text_changed@16 text_changed@16
i18n/ru/docusaurus-plugin-content-blog/2025-06-25-surrender-or-ceasefire/index.md: incomplete missing_text@14
i18n/ru/docusaurus-plugin-content-blog/2025-07-16_prayer_of_a_warrior/index.md: incomplete missing_text@13
i18n/ru/docusaurus-plugin-content-blog/2026-01-08_sadducees_and_pharisees/index.md: incomplete missing_text@14
i18n/ru/docusaurus-plugin-content-blog/2026-07-21_israeli_democrats_party/index.md: incomplete missing_text@13
i18n/ru/docusaurus-plugin-content-docs/current/UN/how_to_expel_rf_from_un.mdx: complete not_checked@103
i18n/ru/docusaurus-plugin-content-docs/current/metaphysics/consciousness_and_existence.md: complete not_checked@60
i18n/ru/docusaurus-plugin-content-docs/current/theology/theology.md: not_published
i18n/uk/docusaurus-plugin-content-blog/2024-09-10_lions_and_bunnies/index.md: incomplete missing_text@13
i18n/uk/docusaurus-plugin-content-blog/2025-02-06-from_the_Nile_to_the_Euphrates/index.md: incomplete missing_text@11
i18n/uk/docusaurus-plugin-content-blog/2025-05-26-Jerusalem-Day/index.mdx: incomplete text_changed@16 text_changed@16
i18n/uk/docusaurus-plugin-content-blog/2025-06-25-surrender-or-ceasefire/index.md: incomplete missing_text@14
i18n/uk/docusaurus-plugin-content-blog/2025-07-16_prayer_of_a_warrior/index.md: incomplete missing_text@13
i18n/uk/docusaurus-plugin-content-blog/2026-01-08_sadducees_and_pharisees/index.md: incomplete missing_text@14
i18n/uk/docusaurus-plugin-content-blog/2026-07-21_israeli_democrats_party/index.md: incomplete missing_text@13
i18n/uk/docusaurus-plugin-content-docs/current/UN/how_to_expel_rf_from_un.mdx: complete not_checked@104
i18n/uk/docusaurus-plugin-content-docs/current/metaphysics/consciousness_and_existence.md: complete not_checked@60
i18n/uk/docusaurus-plugin-content-docs/current/theology/theology.md: not_published
