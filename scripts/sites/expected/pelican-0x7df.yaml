content/131.md: incomplete draft_is_live@1 not_checked@11 meaning_changed@288
content/152.md: complete draft_is_live@1 not_checked@28
content/234.md: complete draft_is_live@1
content/298.md: incomplete draft_is_live@1 not_checked@16 extra_text@52 duplicated@64 meaning_changed@80
content/544.md: incomplete draft_is_live@1 not_checked@17 meaning_changed@30 meaning_changed@46 meaning_changed@49 meaning_changed@134 meaning_changed@185
content/584.md: complete draft_is_live@1
content/587.md: complete draft_is_live@1
content/599.md: complete draft_is_live@1
content/61.md: complete draft_is_live@1 broken_link@18 broken_link@55
content/63.md: complete draft_is_live@1 broken_link@8 broken_link@10 broken_link@11 broken_link@12 broken_link@25 broken_link@27 broken_link@61
content/65.md: complete draft_is_live@1 broken_link@17 broken_link@18 broken_link@21 broken_link@34 broken_link@45 broken_link@46 broken_link@47 broken_link@52 broken_link@56 broken_link@108 broken_link@134 broken_link@142
content/67.md: complete draft_is_live@1
content/69.md: complete draft_is_live@1
content/691.md: complete draft_is_live@1 not_checked@11
content/71.md: incomplete draft_is_live@1 structure_lost@16 structure_lost@35 structure_lost@42
content/73.md: incomplete draft_is_live@1 structure_lost@82 structure_changed@96 structure_lost@113 raw_markup@139 structure_lost@139 structure_lost@162 structure_lost@173 structure_lost@194 structure_changed@194 structure_lost@202 structure_lost@236 structure_lost@249 structure_lost@256 structure_lost@265 structure_lost@272 structure_lost@288 structure_lost@295 structure_lost@308 structure_lost@344 structure_lost@354 structure_lost@365
content/75.md: incomplete draft_is_live@1 structure_lost@14 structure_lost@21 raw_markup@26 structure_lost@41 structure_lost@72 structure_lost@104 structure_lost@111 structure_lost@207 structure_lost@216 structure_lost@224 missing_text@242 missing_text@244 missing_text@246 missing_text@248 missing_text@250 structure_lost@252 missing_text@258 missing_text@260 missing_text@261 structure_changed@268 structure_lost@295 structure_lost@302 structure_lost@317 structure_lost@329
content/77.md: complete draft_is_live@1
content/79.md: complete draft_is_live@1
content/83.md: complete draft_is_live@1
content/85.md: complete draft_is_live@1
content/87.md: complete draft_is_live@1
content/89.md: complete draft_is_live@1
content/91.md: complete draft_is_live@1 not_checked@10 not_checked@23
content/96.md: complete draft_is_live@1 not_checked@65
content/98.md: complete draft_is_live@1 not_checked@13
content/combinations-and-permutations.md: incomplete not_checked@9 not_checked@12 meaning_changed@131 meaning_changed@131 meaning_changed@160 garbled_text@171 meaning_changed@172
content/converting-from-doxygen-to-wordpress.md: incomplete broken_link@12 not_checked@25 broken_link@28 broken_link@29 not_checked@41 raw_markup@41 broken_link@48 code_altered@58 extra_text@58 code_altered@72 code_as_text@116 code_as_text@139 code_altered@182 code_as_text@188 code_as_text@221 code_altered@246 code_as_text@256 code_altered@272 code_altered@305 code_altered@312 code_altered@315 code_altered@318 code_altered@332 code_altered@342 code_altered@349 code_altered@389 code_altered@397 code_altered@405 missing_code@414 code_altered@421 missing_code@438 code_as_text@444 code_altered@460 code_altered@485 code_as_text@513 code_altered@527 code_altered@530 code_altered@533 missing_code@534 code_altered@538 code_altered@542 missing_code@544 code_altered@547 code_altered@554 code_altered@578 code_altered@580 code_altered@587 code_altered@589 code_altered@601 missing_code@604 code_altered@618 code_altered@621 code_altered@628 code_altered@653 missing_code@654 code_altered@671 missing_code@672 code_altered@680 code_altered@688 code_altered@700 code_altered@703 code_altered@706 missing_code@711 code_altered@723 code_altered@725 code_altered@728 missing_code@731 code_altered@734 code_altered@737 code_altered@740 missing_code@744 missing_code@746 code_altered@747 code_altered@755 missing_code@756 code_altered@767 missing_code@768 code_altered@770
content/creating-a-new-ubuntu-virtual-machine-in-oracle-virtualbox.md: incomplete not_checked@22 raw_markup@22 not_checked@23 not_checked@33 not_checked@34 not_checked@54 not_checked@55 code_altered@134 missing_code@139 code_altered@141 missing_code@142 code_altered@146 code_altered@166 missing_code@172 code_altered@175 missing_code@177 code_altered@178 missing_code@179 code_altered@180 missing_code@181 code_altered@182 missing_code@183 code_altered@184
content/cuda-basics-part-1.md: complete broken_link@100 not_checked@123 broken_link@137 not_checked@275 broken_link@310 broken_link@355
content/cuda-basics-part-2.md: incomplete not_checked@61 not_checked@68 text_changed@169 meaning_changed@319
content/geopotential.md: complete not_checked@10
content/grep-regex-and-sed-inline-replace-on-multiple-files.md: complete draft_is_live@1 not_checked@19
content/hydrostatic-balance-in-the-atmosphere.md: incomplete not_checked@14 garbled_text@14 garbled_text@54 broken_link@115 broken_link@121 missing_image@169 missing_link@171
content/pages/about.md: incomplete not_checked@14 not_checked@14 raw_markup@14 not_checked@15 not_checked@16
content/python-code-analysis-using-prospector.md: incomplete raw_markup@53 code_altered@55 missing_code@64 code_altered@68 code_altered@73 extra_text@76 not_checked@104 not_checked@107 meaning_changed@154 not_checked@180 code_altered@189 code_altered@202 code_as_text@228 code_as_text@273
content/python-wordcloud-for-wordpress.md: incomplete not_checked@25 raw_markup@35 code_altered@36 missing_code@43 code_altered@44 code_altered@46 code_altered@62
content/restarting-the-lhc.md: incomplete not_checked@9 not_checked@9 raw_markup@9 broken_link@39 broken_link@65 broken_link@77 broken_link@82 broken_link@83 not_checked@99 broken_link@335 broken_link@344 broken_link@399
content/static-site-generator-review.md: complete not_checked@91
content/thermal-radiation-kirchhoffs-law-and-black-bodies-14.md: complete not_checked@12 not_checked@29
content/virtual-temperature.md: complete not_checked@10
