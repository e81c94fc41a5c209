blog/bring-your-own-df/index.qmd: complete broken_link@10 not_checked@48 broken_link@191
blog/design-philosophy/index.qmd: complete not_checked@1 not_checked@27
blog/index.qmd: unobserved
blog/introduction-0.12.0/index.qmd: complete not_checked@26
blog/introduction-0.13.0/index.qmd: complete not_checked@27
blog/introduction-0.15.0/index.qmd: complete not_checked@24
blog/introduction-0.18.0/index.qmd: incomplete code_altered@12 code_altered@13 code_altered@14 code_altered@15 code_altered@21 not_checked@25 code_altered@61 code_altered@61 code_altered@61 code_altered@65 code_altered@98 code_altered@102 code_altered@158 code_altered@158 code_altered@162
blog/introduction-0.2.0/index.qmd: complete not_checked@14 broken_link@80 broken_link@81
blog/introduction-0.3.0/index.qmd: incomplete link_changed@14 broken_link@14 not_checked@18 link_changed@38 broken_link@38 link_changed@38 broken_link@38 link_changed@42 broken_link@42 link_changed@44 broken_link@44 link_changed@44 broken_link@44 link_changed@67 broken_link@67 link_changed@81 broken_link@81 link_changed@81 broken_link@81 link_changed@85 broken_link@85 link_changed@85 broken_link@85 link_changed@91 broken_link@91 link_changed@93 broken_link@93 link_changed@99 broken_link@99 link_changed@101 broken_link@101 link_changed@109 broken_link@109 link_changed@110 broken_link@110 link_changed@111 broken_link@111 link_changed@112 broken_link@112 link_changed@118 broken_link@118 link_changed@144 broken_link@144 link_changed@148 broken_link@148
blog/introduction-0.4.0/index.qmd: incomplete not_checked@12 link_changed@42 broken_link@42 broken_link@45 link_changed@46 broken_link@46 link_changed@54 broken_link@54 link_changed@102 broken_link@102 link_changed@102 broken_link@102 link_changed@124 broken_link@124 link_changed@124 broken_link@124 link_changed@158 broken_link@158 broken_link@162
blog/introduction_great_tables.qmd: complete not_checked@30
blog/latex-output-tables/index.qmd: incomplete not_checked@25 text_changed@140 code_altered@150 missing_code@190 code_altered@194 missing_code@200 code_altered@211 extra_text@211 extra_text@212 extra_text@213 extra_text@214 extra_text@215 missing_code@217 code_altered@235
blog/locbody-mask/index.qmd: complete not_checked@22
blog/open-transit-tools/index.qmd: incomplete link_changed@40 broken_link@40 text_changed@41 not_checked@42
blog/plots-in-tables/index.qmd: complete broken_link@10 not_checked@21 broken_link@94 broken_link@241
blog/pointblank-intro/index.qmd: complete not_checked@24 broken_link@133 broken_link@133
blog/polars-dot-style/index.qmd: complete not_checked@113
blog/polars-styling/index.qmd: complete not_checked@21 broken_link@181 broken_link@233 broken_link@295
blog/pycon-2024-great-tables-are-possible/index.qmd: incomplete not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 not_checked@32 unreadable_on_phone@32
blog/pycon-2024-great-tables-are-possible/table.html: not_published
blog/rendering-images/index.qmd: complete broken_link@21 not_checked@45 broken_link@270 broken_link@275
blog/septa-timetables/index.qmd: complete not_checked@32
blog/superbowl-squares/index.qmd: complete not_checked@11
blog/tables-for-scientific-publishing/index.qmd: complete not_checked@41
