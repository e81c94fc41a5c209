docs/changelog.md: complete not_checked@504 broken_link@1606
docs/dev-env.md: complete structure_changed@13 not_checked@44
docs/faq.md: complete not_checked@101 not_checked@116
docs/getting_started.md: complete not_checked@8
docs/leakcanary-for-releases.md: complete not_checked@26 not_checked@28
docs/recipes.md: complete not_checked@129 not_checked@458 not_checked@459
docs/ui-tests.md: complete not_checked@18 not_checked@20
docs/upgrading-to-leakcanary-2.0.md: complete not_checked@25 structure_changed@32 not_checked@88
docs/uploading.md: complete not_checked@43
