docs/guide/configuration.md: complete broken_link@27 broken_link@111
docs/guide/migrationV2.md: complete broken_link@15 broken_link@105 broken_link@107
docs/guide/options.md: incomplete broken_link@5 broken_link@9 broken_link@13 broken_link@17 broken_link@21 missing_code@37 missing_code@55 missing_code@76
docs/guide/types/_commonOptions.md: complete broken_link@7 broken_link@8 broken_link@9 broken_link@10 broken_link@11 broken_link@12 broken_link@13 broken_link@14 broken_link@15 broken_link@17 broken_link@18 broken_link@19 broken_link@20 broken_link@21 broken_link@22 broken_link@23 broken_link@24 broken_link@25 broken_link@26 broken_link@27
docs/guide/types/box.md: incomplete missing_code@6 missing_code@23 missing_code@39
docs/guide/types/doughnutLabel.md: incomplete missing_code@6 missing_code@24 missing_code@37
docs/guide/types/ellipse.md: incomplete missing_code@6 missing_code@23 missing_code@39
docs/guide/types/label.md: incomplete missing_code@6 missing_code@24 missing_code@41 missing_code@157 missing_code@175 missing_code@199
docs/guide/types/line.md: incomplete missing_code@6 missing_code@22 missing_code@38
docs/guide/types/point.md: incomplete missing_code@6 missing_code@21 missing_code@37
docs/guide/types/polygon.md: incomplete missing_code@6 missing_code@23 missing_code@39 missing_code@122 missing_code@140 missing_code@161
docs/guide/usage.md: incomplete missing_code@6 missing_code@24
