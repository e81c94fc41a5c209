src/chapter_10.md: incomplete missing_image@25 raw_markup@25 missing_image@54
src/chapter_6.md: incomplete raw_markup@2
