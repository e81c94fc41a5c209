notebooks/high_treason_expert_system.ipynb: incomplete code_altered@249 code_split@257 text_changed@257
posts/basic-statutory-expert-system/index.qmd: complete not_checked@120
posts/bses-2-jurisdiction/index.qmd: incomplete not_checked@21 code_altered@378 raw_markup@649 missing_code@1167
