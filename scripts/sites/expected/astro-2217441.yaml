src/content/docs/ar/index.md: incomplete broken_link@14 broken_link@14 broken_link@15 broken_link@15 broken_image@17 broken_link@69 broken_link@86 broken_link@111 broken_link@113 broken_link@115 broken_link@117
src/content/docs/dashboard.mdx: incomplete not_checked@13 not_checked@19 not_checked@25 raw_markup@32
src/content/docs/ja/index.md: incomplete broken_link@9 broken_link@9 broken_link@10 broken_link@10 broken_image@12 broken_link@59 broken_link@75 broken_link@91 broken_link@92 broken_link@93 broken_link@94
src/content/docs/ms/index.md: incomplete broken_link@16 broken_link@16 broken_link@17 broken_link@17 broken_image@19 broken_link@75 broken_link@93 broken_link@120 broken_link@122 broken_link@124 broken_link@126
src/content/docs/tools.mdx: complete not_checked@18 not_checked@28 not_checked@38
src/content/docs/zh/index.md: incomplete broken_link@9 broken_link@9 broken_link@10 broken_link@10 broken_image@12 broken_link@56 broken_link@71 broken_link@86 broken_link@87 broken_link@88 broken_link@89
