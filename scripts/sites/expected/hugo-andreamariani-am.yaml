content/post/2021-03-15-what-a-year-ahead/index.en.md: not_published
content/post/2021-03-22-genomic-data-science/index.en.md: not_published
content/post/2021-03-29-data-preprocessing-for-machine-learning/index.en.html: not_published
content/post/2021-04-05-simple-linear-regression-and-polynomial-linear-regression/index.en.html: not_published
content/post/2021-04-12-decision-tree-regression/index.en.html: not_published
content/post/2021-04-19-can-we-even-appreciate-how-big-is-2-to-the-power-256/index.en.md: not_published
