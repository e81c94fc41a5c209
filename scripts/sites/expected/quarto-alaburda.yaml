posts/dbt-anti-pattern-using-this.qmd: incomplete code_altered@34 not_checked@38 code_split@55
posts/finding-gaps-in-sequences.qmd: incomplete draft_is_live@1
posts/grouping-nonoverlapping-date-ranges.qmd: complete code_split@17 not_checked@17
posts/grouping-overlapping-date-ranges.qmd: complete not_checked@17
posts/the-data-caterer.qmd: incomplete draft_is_live@1
