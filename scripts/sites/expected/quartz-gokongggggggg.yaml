content/PicoCTF 2026 - Write Up/Inex/1. QuizPlot.md: incomplete text_changed@59 code_altered@60
content/PicoCTF 2026 - Write Up/Inex/4. Teacash.md: incomplete code_altered@166 missing_text@259 unreadable_on_phone@261 missing_text@275 missing_text@283 missing_text@285 text_changed@307 missing_text@318
content/PicoCTF 2026 - Write Up/Inex/5. Heap Havoc.md: incomplete unreadable_on_phone@136
content/PicoCTF 2026 - Write Up/Inex/8. Pizza Router.md: incomplete text_changed@184 unreadable_on_phone@216 text_changed@244 text_changed@273 text_changed@315 text_changed@490 missing_text@491 missing_text@494 missing_text@496 missing_text@574 code_altered@578 missing_text@629 missing_text@668 missing_text@695 missing_text@719 missing_text@764 missing_text@979 missing_text@992
content/PicoCTF 2026 - Write Up/Rev/10. Bin Ins 4.md: incomplete unreadable_on_phone@193 missing_text@223
content/PicoCTF 2026 - Write Up/Rev/3. Hidden CIpher 2.md: incomplete unreadable_on_phone@85
content/PicoCTF 2026 - Write Up/Rev/5. The add-on trap.md: incomplete unreadable_on_phone@54
content/PicoCTF 2026 - Write Up/Rev/8. Secure password DB.md: incomplete unreadable_on_phone@116
content/PicoCTF 2026 - Write Up/Rev/9. Bin ins 3.md: incomplete unreadable_on_phone@82
