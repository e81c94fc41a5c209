vignettes/articles/badge-accessibility.Rmd: complete noindex@1 not_checked@5 not_checked@23
vignettes/articles/git-credentials.Rmd: complete noindex@1 not_checked@7
vignettes/articles/pr-functions.Rmd: complete noindex@1 not_checked@150
vignettes/articles/ui-cli-conversion.Rmd: incomplete noindex@1 not_checked@5 code_altered@58 code_altered@71 code_altered@84 code_altered@112 code_altered@135 code_altered@140 missing_code@145 code_altered@146 missing_code@218 code_altered@219 missing_code@222 missing_code@237 code_altered@238 missing_code@240 missing_code@319 code_altered@320 code_altered@332 code_altered@345 code_altered@363 missing_code@387 code_altered@388
vignettes/articles/usethis-setup.Rmd: complete noindex@1 not_checked@5
