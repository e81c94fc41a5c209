content/14-10-2023.md: incomplete missing_code@23 code_altered@24 missing_code@26 code_altered@27 missing_code@30 code_altered@37
