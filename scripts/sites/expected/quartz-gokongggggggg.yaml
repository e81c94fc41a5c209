content/PicoCTF 2026 - Write Up/Inex/1. QuizPlot.md: incomplete text_changed@59 code_altered@60
content/PicoCTF 2026 - Write Up/Inex/4. Teacash.md: incomplete code_altered@166
