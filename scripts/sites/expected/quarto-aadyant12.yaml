posts/Anomaly detection/index.qmd: complete not_checked@29 code_split@89 code_split@129
posts/classification/index.qmd: complete not_checked@28 code_split@63
posts/clustering/index.qmd: complete not_checked@33
posts/probability/index.qmd: complete code_split@36 not_checked@36 code_split@193 not_checked@203
posts/regression/index.qmd: complete not_checked@15 not_checked@33
