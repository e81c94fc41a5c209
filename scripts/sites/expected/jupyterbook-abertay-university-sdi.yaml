MAT201_PythonIntro.ipynb: complete not_checked@26 not_checked@38 not_checked@76
dynamics/MAT201D_1Dcolls.ipynb: complete not_checked@15 not_checked@26
dynamics/MAT201D_2DSScols.ipynb: complete not_checked@11 not_checked@19 structure_changed@23 structure_changed@228
dynamics/MAT201D_2DSWcols.ipynb: complete not_checked@13 not_checked@28
dynamics/MAT201D_AccVelDist.ipynb: complete not_checked@10 not_checked@15
dynamics/MAT201D_AirRes.ipynb: complete not_checked@14 not_checked@17
dynamics/MAT201D_SHM.ipynb: complete not_checked@15 not_checked@21
intro.md: complete not_checked@10
methods/MAT201M_2DVT.ipynb: complete not_checked@13 not_checked@17
methods/MAT201M_3DVT.ipynb: complete not_checked@12 not_checked@16
methods/MAT201M_3DVT2.ipynb: complete not_checked@14 not_checked@17
methods/MAT201M_ComplexNos.ipynb: complete not_checked@12 not_checked@16
methods/MAT201M_PartialDerivs.ipynb: complete not_checked@14 not_checked@19
methods/MAT201M_Proj1.ipynb: complete not_checked@15 not_checked@31
methods/MAT201M_Proj2.ipynb: complete not_checked@15 not_checked@35
methods/MAT201M_Quats.ipynb: complete not_checked@15 not_checked@19
methods/MAT201M_RaysBoxes.ipynb: complete not_checked@11 not_checked@14
methods/MAT201M_RaysIntro.ipynb: complete not_checked@10 not_checked@40
methods/MAT201M_RaysPlanes.ipynb: complete not_checked@11 not_checked@32
numericalmethods/MAT201N_DE1.ipynb: complete not_checked@4 not_checked@13 not_checked@38
numericalmethods/MAT201N_DE2.ipynb: complete not_checked@9 not_checked@87
numericalmethods/MAT201N_DE3.ipynb: complete not_checked@9 not_checked@23
numericalmethods/MAT201N_IterTech.ipynb: complete not_checked@11 not_checked@37 not_checked@213
