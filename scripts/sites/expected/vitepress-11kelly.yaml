docs/api-examples.md: complete not_checked@30 not_checked@39
docs/store-locator/guide/advanced-settings.md: incomplete missing_image@12 missing_image@24
docs/store-locator/guide/analytics.md: incomplete missing_image@8 missing_image@21 missing_image@25 missing_image@29 missing_image@33 missing_image@37
docs/store-locator/guide/customization.md: incomplete missing_image@15 missing_image@17 missing_image@19 missing_image@21 missing_image@23 missing_image@25 missing_image@27 missing_image@29 missing_image@31 missing_text@45 missing_text@45
docs/store-locator/guide/getting-started.md: incomplete missing_image@43 missing_text@43 missing_image@45 missing_image@45 wrong_image@47
docs/store-locator/guide/managing-stores.md: incomplete missing_image@10 missing_text@13 missing_image@22 missing_image@31
docs/store-locator/guide/publish-locator.md: incomplete missing_text@4 missing_image@5 missing_text@10 text_changed@13 missing_image@22 missing_text@40
