vignettes/challenging-tests.Rmd: complete not_checked@10
vignettes/custom-expectation.Rmd: complete not_checked@10
vignettes/mocking.Rmd: complete not_checked@10
vignettes/parallel.Rmd: incomplete not_checked@13 missing_text@23 missing_text@42
vignettes/skipping.Rmd: complete not_checked@10
vignettes/snapshotting.Rmd: complete not_checked@10
vignettes/special-files.Rmd: complete not_checked@10
vignettes/test-fixtures.Rmd: incomplete not_checked@10 missing_text@108
vignettes/third-edition.Rmd: complete not_checked@10
