posts/2020-03-31-regras-de-associacao/index.qmd: complete not_checked@30 not_checked@62
posts/2020-12-01-indicador-da-intencao-de-mudanca/index.qmd: complete not_checked@17 not_checked@49
posts/2021-06-10-estimadores/index.qmd: complete not_checked@16 not_checked@22 code_split@26 code_split@66 code_split@82
posts/2021-08-21-probabilidade-da-media-amostral/index.qmd: complete not_checked@25 code_split@59
posts/2022-02-27-math-notation/index.qmd: incomplete not_checked@23 text_changed@61
posts/2022-05-02-ggplot-curves/index.qmd: complete not_checked@21
posts/2022-05-17-r-tip-read-and-bind-files/index.qmd: complete not_checked@19
posts/2022-10-10-r-tip-counting-percentual-function-with-curly-curly/index.qmd: complete not_checked@17 code_split@39
posts/2022-10-27-lookahead-in-last-planner-system/index.qmd: complete not_checked@17
posts/2022-10-27-r-tip-como-customizar-cores-no-ggplot2/index.qmd: complete not_checked@29 not_checked@310
posts/2022-11-02-estimating-number-of-bugs/index.qmd: complete not_checked@37 not_checked@53
posts/2022-11-05-r-tip-criando-tabelas-com-o-pacote-gt/index.qmd: complete not_checked@16
posts/2022-11-05-r-tip-pivot-wider-com-mais-de-uma-coluna/index.qmd: complete not_checked@17
posts/2022-11-06-r-tip-tabelas-com-gtextras/index.qmd: complete not_checked@16
posts/2022-11-08-r-tip-dumbbell-plot/index.qmd: complete not_checked@19 code_split@77
posts/2022-11-09-ADKAR/index.qmd: complete not_checked@67
posts/2022-11-10-como-criar-um-grafico-de-cordas/index.qmd: complete not_checked@43
posts/2022-11-10-rastreando-a-performance-do-trabalho/index.qmd: complete not_checked@31 not_checked@59
posts/2023-01-25-ggimage/index.qmd: incomplete code_split@21 not_checked@21 code_altered@87
posts/2023-02-26-poisson/index.qmd: complete not_checked@35 not_checked@64 code_split@112 code_split@159 code_split@181
posts/2023-04-02-data-storytelling/index.qmd: complete not_checked@33 code_split@205
posts/2023-05-14-analysis-of-survey-results/index.qmd: complete code_split@34 not_checked@34 code_split@115
posts/2023-06-03-Market-Basket-Analysis/index.qmd: complete not_checked@25 not_checked@83
posts/2023-12-15-sankey-plot/index.qmd: complete code_split@20 not_checked@20
posts/2026-06-28-WIP/index.qmd: incomplete missing_text@18 missing_text@20 missing_text@22 text_changed@24 text_changed@30 missing_text@30 missing_text@34 code_altered@53 text_changed@88 truncated@88
