content/how-i-rediscovered-experimental-learning.markdown: complete not_checked@8
content/priests-kings-and-gentlemen.markdown: incomplete draft_is_live@1 noindex@1 missing_text@79 text_changed@101 truncated@124
content/the-second-amendment-in-the-21st-century.markdown: complete not_checked@9
