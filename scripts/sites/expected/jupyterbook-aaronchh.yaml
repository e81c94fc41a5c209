markdown.md: complete not_checked@69
notebooks.ipynb: complete not_checked@10 not_checked@12
references.md: complete not_checked@2
