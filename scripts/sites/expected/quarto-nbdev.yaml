nbs/tutorials/best_practices.ipynb: incomplete not_checked@47 missing_text@144 text_changed@174 not_checked@176 missing_text@313 missing_text@314
nbs/tutorials/blogging.ipynb: complete broken_link@76 broken_link@174
nbs/tutorials/docs_only.ipynb: complete broken_link@37 broken_link@38
nbs/tutorials/extensions.ipynb: complete broken_link@14 structure_changed@41
nbs/tutorials/git_friendly_jupyter.ipynb: complete not_checked@6
nbs/tutorials/migrating.ipynb: complete not_checked@108
nbs/tutorials/modular_nbdev.ipynb: incomplete missing_text@26 missing_text@27 broken_link@34
nbs/tutorials/qmd_intro.qmd: complete not_checked@19
nbs/tutorials/tutorial.ipynb: incomplete not_checked@78 broken_link@192 not_checked@289 text_changed@464 text_changed@472 missing_code@479
