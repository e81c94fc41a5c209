intro.md: complete not_checked@6
other/spartan.ipynb: complete not_checked@68
python/codingbasics.ipynb: complete not_checked@15
python/excel.ipynb: complete not_checked@19 not_checked@20
python/pandas.ipynb: complete not_checked@59
python/pythontoR.ipynb: complete not_checked@61
