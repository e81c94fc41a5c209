user_guide/00-introduction.qmd: complete not_checked@39
user_guide/01-header-and-footer.qmd: complete not_checked@20
user_guide/02-stub.qmd: complete not_checked@29
user_guide/03-column-labels.qmd: complete not_checked@33
user_guide/04-merging-columns.qmd: complete not_checked@18
user_guide/05-footnotes.qmd: complete not_checked@19
user_guide/06-summary-rows.qmd: complete not_checked@18
user_guide/07-formatting-values.qmd: complete not_checked@22
user_guide/08-more-formatting.qmd: complete not_checked@20
user_guide/09-substituting-values.qmd: complete not_checked@18
user_guide/10-text-transforms.qmd: complete not_checked@16
user_guide/11-styling-the-table-body.qmd: complete not_checked@20
user_guide/12-styling-the-whole-table.qmd: complete not_checked@24
user_guide/13-colorizing-with-data.qmd: complete not_checked@18
user_guide/14-table-theme-options.qmd: complete not_checked@28
user_guide/15-premade-themes.qmd: complete not_checked@23 not_checked@71
user_guide/16-nanoplots.qmd: complete not_checked@28
user_guide/17-column-selection.qmd: complete not_checked@27
user_guide/18-row-selection.qmd: complete not_checked@28
user_guide/19-location-selection.qmd: complete not_checked@22
user_guide/20-exporting-and-saving.qmd: complete not_checked@19
user_guide/21-extensions.qmd: complete broken_link@18 broken_link@62 broken_link@64 broken_link@74 broken_link@124 broken_link@183 broken_link@188 broken_link@189 broken_link@190 broken_link@191 broken_link@192
