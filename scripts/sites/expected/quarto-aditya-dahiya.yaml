Chapter10l.qmd: complete code_split@20 not_checked@20 not_checked@77 code_split@81 code_split@115 code_split@180 code_split@234
Chapter2e.qmd: complete not_checked@14 not_checked@31 code_split@259 code_split@291 code_split@317 code_split@333 code_split@410
Chapter3e.qmd: complete not_checked@28 not_checked@199 code_split@218 code_split@247 code_split@273 code_split@574 code_split@783 code_split@893 code_split@934
Chapter4e.qmd: complete not_checked@18 not_checked@31
Chapter4l.qmd: complete not_checked@16 code_split@25 code_split@48 code_split@56 code_split@64 code_split@76 code_split@85 code_split@99 code_split@128 code_split@153 code_split@162 code_split@183 not_checked@198 code_split@200 code_split@237
Chapter5l.qmd: complete code_split@29 not_checked@29 code_split@103 code_split@140 code_split@168 code_split@197
Chapter6e.qmd: complete not_checked@18 not_checked@29 code_split@434 code_split@492 code_split@554 code_split@596 code_split@642 code_split@748 code_split@778 code_split@808 code_split@916 code_split@995 code_split@1069 code_split@1098 code_split@1193 code_split@1217
Chapter6l.qmd: complete code_split@25 not_checked@25 code_split@111 code_split@126 not_checked@149 code_split@153 code_split@209 code_split@279 code_split@320 code_split@360 code_split@387 code_split@417 code_split@465
Chapter8l.qmd: complete code_split@19 not_checked@19 code_split@113 code_split@163 code_split@214
Chapter9l.qmd: complete not_checked@15 code_split@24 code_split@181 not_checked@246 code_split@324 code_split@364
