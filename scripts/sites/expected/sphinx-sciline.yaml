docs/user-guide/generic-providers.ipynb: complete not_checked@37
docs/user-guide/getting-started.ipynb: complete not_checked@56
docs/user-guide/index.md: complete not_checked@3
docs/user-guide/parameter-tables.ipynb: complete broken_link@8 not_checked@61
docs/user-guide/provenance.ipynb: complete not_checked@43
