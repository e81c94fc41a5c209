docs/src/counts.md: complete not_checked@7
docs/src/cov.md: complete not_checked@5
docs/src/deviation.md: complete not_checked@5
docs/src/empirical.md: complete not_checked@5
docs/src/index.md: complete not_checked@28
docs/src/misc.md: complete not_checked@3
docs/src/multivariate.md: complete not_checked@7
docs/src/ranking.md: complete not_checked@5
docs/src/robust.md: complete not_checked@3
docs/src/sampling.md: complete not_checked@7
docs/src/scalarstats.md: complete not_checked@7
docs/src/signalcorr.md: complete not_checked@7
docs/src/statmodels.md: complete not_checked@8
docs/src/transformations.md: complete not_checked@25
docs/src/weights.md: complete not_checked@76 not_checked@147
