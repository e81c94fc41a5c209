Basic_intro_Python.ipynb: complete not_checked@11
Ensemble_Learning_BH.ipynb: complete not_checked@20
Geocoder.ipynb: complete not_checked@9
IntroToGit.ipynb: incomplete meaning_changed@55
Linear_Regression_Basics.ipynb: complete not_checked@31
Machine_Learning_BHDataset.ipynb: incomplete not_checked@19 broken_image@569
intro.md: incomplete text_changed@9 text_changed@11 text_changed@11
