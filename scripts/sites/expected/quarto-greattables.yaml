user_guide/00-introduction.qmd: incomplete not_checked@39 code_altered@64
user_guide/01-header-and-footer.qmd: incomplete code_altered@18 not_checked@20 code_altered@57 code_altered@58
user_guide/02-stub.qmd: incomplete not_checked@29 code_altered@40 code_altered@77 code_altered@87
user_guide/03-column-labels.qmd: incomplete not_checked@33 code_altered@48 code_altered@74 code_altered@75 code_altered@92 code_altered@94 code_altered@94 code_altered@95 code_altered@97
user_guide/04-merging-columns.qmd: incomplete not_checked@18 code_altered@41 code_altered@80 code_altered@92 code_altered@107 code_altered@130
user_guide/05-footnotes.qmd: incomplete code_altered@16 not_checked@19 code_altered@90
user_guide/06-summary-rows.qmd: incomplete not_checked@18 code_altered@43 code_altered@117 code_altered@117 code_altered@134 code_altered@134 code_altered@184
user_guide/07-formatting-values.qmd: incomplete code_altered@17 code_altered@17 code_altered@18 not_checked@22 code_altered@32 code_altered@43 code_altered@43
user_guide/08-more-formatting.qmd: incomplete code_altered@16 not_checked@20 code_altered@42 code_altered@72 code_altered@115 code_altered@136 code_altered@156 code_altered@176 code_altered@197 code_altered@230 code_altered@254 code_altered@289 code_altered@312 code_altered@335 code_altered@364
user_guide/09-substituting-values.qmd: incomplete not_checked@18 code_altered@38 code_altered@58 code_altered@70 code_altered@98 code_altered@117
user_guide/10-text-transforms.qmd: incomplete not_checked@16 code_altered@36 code_altered@76 code_altered@77 code_altered@111 code_altered@171
user_guide/11-styling-the-table-body.qmd: incomplete not_checked@20 code_altered@41 code_altered@52 code_altered@115 code_altered@155 code_altered@157 code_altered@300 code_altered@308
user_guide/12-styling-the-whole-table.qmd: incomplete code_altered@8 not_checked@24 code_altered@188
user_guide/13-colorizing-with-data.qmd: incomplete code_altered@14 code_altered@16 not_checked@18 code_altered@34 code_altered@70 code_altered@101 code_altered@134
user_guide/14-table-theme-options.qmd: incomplete code_altered@7 code_altered@15 code_altered@17 not_checked@28 code_altered@45 code_altered@47 code_altered@75 code_altered@90 code_altered@238
user_guide/15-premade-themes.qmd: incomplete code_altered@7 code_altered@13 code_altered@14 code_altered@18 code_altered@19 not_checked@23 code_altered@66 not_checked@71 code_altered@103 code_altered@145 code_altered@146
user_guide/16-nanoplots.qmd: incomplete code_altered@9 code_altered@25 not_checked@28 code_altered@56 code_altered@79 code_altered@123 code_altered@153 code_altered@200 code_altered@231
user_guide/17-column-selection.qmd: incomplete code_altered@15 code_altered@15 code_altered@16 not_checked@27
user_guide/18-row-selection.qmd: incomplete code_altered@15 not_checked@28
user_guide/19-location-selection.qmd: incomplete code_altered@14 not_checked@22
user_guide/20-exporting-and-saving.qmd: incomplete code_altered@17 not_checked@19 code_altered@48 code_altered@86 code_altered@98 code_altered@128
user_guide/21-extensions.qmd: incomplete broken_link@18 code_altered@42 code_altered@43 not_checked@47 broken_link@62 broken_link@64 broken_link@74 code_altered@90 code_altered@110 code_altered@111 broken_link@124 code_altered@132 code_altered@134 code_altered@159 broken_link@183 broken_link@188 broken_link@189 broken_link@190 broken_link@191 broken_link@192
