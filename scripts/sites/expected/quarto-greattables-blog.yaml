blog/bring-your-own-df/index.qmd: complete broken_link@10 not_checked@48 broken_link@191
blog/design-philosophy/index.qmd: complete not_checked@27
blog/index.qmd: unobserved
blog/introduction-0.12.0/index.qmd: complete not_checked@26
blog/introduction-0.13.0/index.qmd: complete not_checked@27
blog/introduction-0.15.0/index.qmd: complete not_checked@24
blog/introduction-0.18.0/index.qmd: complete not_checked@25
blog/introduction-0.2.0/index.qmd: complete not_checked@14 broken_link@80 broken_link@81
blog/introduction-0.3.0/index.qmd: complete broken_link@14 not_checked@18 broken_link@38 broken_link@38 broken_link@42 broken_link@44 broken_link@44 broken_link@67 broken_link@81 broken_link@81 broken_link@85 broken_link@85 broken_link@91 broken_link@93 broken_link@99 broken_link@101 broken_link@109 broken_link@110 broken_link@111 broken_link@112 broken_link@118 broken_link@144 broken_link@148
blog/introduction-0.4.0/index.qmd: complete not_checked@12 broken_link@42 broken_link@45 broken_link@46 broken_link@54 broken_link@102 broken_link@102 broken_link@124 broken_link@124 broken_link@158 broken_link@162
blog/introduction_great_tables.qmd: complete not_checked@30
blog/latex-output-tables/index.qmd: complete not_checked@200
blog/locbody-mask/index.qmd: complete not_checked@22
blog/open-transit-tools/index.qmd: complete broken_link@40 not_checked@41
blog/plots-in-tables/index.qmd: complete broken_link@10 not_checked@21 broken_link@94 broken_link@241
blog/pointblank-intro/index.qmd: complete not_checked@24 broken_link@133 broken_link@133
blog/polars-dot-style/index.qmd: complete not_checked@113
blog/polars-styling/index.qmd: complete not_checked@21 broken_link@181 broken_link@233 broken_link@295
blog/pycon-2024-great-tables-are-possible/index.qmd: incomplete not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 unreadable_on_phone@32
blog/rendering-images/index.qmd: complete broken_link@21 not_checked@45 broken_link@270 broken_link@275
blog/septa-timetables/index.qmd: complete not_checked@32
blog/superbowl-squares/index.qmd: complete not_checked@11
blog/tables-for-scientific-publishing/index.qmd: complete not_checked@41
