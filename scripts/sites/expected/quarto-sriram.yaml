posts/cascadia-conf-24/index.qmd: complete broken_link@102 broken_link@102
posts/dl-for-bio-lec3/index.qmd: complete not_checked@78
posts/karpathy-1/index.qmd: complete not_checked@35 not_checked@71
posts/sasc-workshop2/index.qmd: complete not_checked@51 code_split@199 code_split@224 code_split@240 code_split@269 code_split@390 code_split@420 code_split@442 code_split@469 code_split@643 code_split@686
posts/terminologies/index.qmd: complete broken_link@79 broken_link@79 broken_link@79
