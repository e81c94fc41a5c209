content/articles/2019-09-22-veggies.md: incomplete structure_changed@42 not_checked@166 missing_text@208 text_changed@216 structure_lost@238 raw_markup@252
content/articles/2019-09-25-cupcakes.md: incomplete draft_is_live@1
