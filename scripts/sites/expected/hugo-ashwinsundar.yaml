content/posts/2023-things-i-liked.md: incomplete missing_image@26 missing_text@27
content/posts/ai-help-programmer.md: incomplete missing_image@33 missing_image@37
content/posts/criterion-benchmarking.md: incomplete raw_markup@208 missing_image@312 missing_image@316 missing_image@320 meaning_changed@324 meaning_changed@324 missing_image@357 missing_image@392
content/posts/ideas-created-future.md: incomplete raw_markup@40
content/posts/prefer-markdown.md: incomplete missing_image@12 missing_text@13 missing_image@27 missing_text@28
content/posts/rm-101.md: incomplete missing_image@19 missing_text@20 missing_image@34 missing_text@35 missing_image@47 missing_text@48 missing_image@71 missing_image@81 structure_changed@102 structure_changed@130 structure_changed@162 missing_image@188 structure_changed@206 structure_changed@243 missing_image@307 missing_image@311
