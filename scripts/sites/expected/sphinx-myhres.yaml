docs/easyaug.augment.rst: complete not_checked@7
docs/easyaug.preprocess.rst: complete not_checked@6
docs/easyaug.quickview.rst: complete not_checked@6
docs/easyaug.rst: complete not_checked@4
docs/index.rst: complete not_checked@12
docs/modules.rst: complete not_checked@4
docs/tutorial.rst: complete not_checked@12
