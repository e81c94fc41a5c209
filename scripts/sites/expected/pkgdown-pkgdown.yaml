vignettes/accessibility.Rmd: complete noindex@1 not_checked@10
vignettes/articles/test-quarto-article.qmd: complete noindex@1
vignettes/articles/test-rmarkdown-article.Rmd: complete noindex@1
vignettes/customise.Rmd: complete noindex@1 not_checked@12
vignettes/how-to-update-released-site.Rmd: complete noindex@1 not_checked@13
vignettes/linking.Rmd: complete noindex@1 not_checked@13
vignettes/metadata.Rmd: complete noindex@1 not_checked@12
vignettes/pkgdown.Rmd: complete noindex@1
vignettes/quarto.qmd: complete noindex@1 not_checked@56 not_checked@75
vignettes/test/long-toc.Rmd: complete noindex@1 not_checked@5
vignettes/test/quarto-features.qmd: complete noindex@1 code_altered@17 not_checked@40 not_checked@52
vignettes/test/rendering.Rmd: complete noindex@1 not_checked@8 not_checked@62
vignettes/test/short.Rmd: complete noindex@1
vignettes/test/widgets.Rmd: complete noindex@1 not_checked@5
vignettes/translations.Rmd: complete noindex@1 not_checked@15
