docs/plotting/image-plot.ipynb: complete not_checked@4
docs/plotting/index.md: complete not_checked@63
docs/plotting/inspector-plot.ipynb: complete not_checked@14
docs/plotting/line-plot.ipynb: complete not_checked@4
docs/plotting/mesh3d-plot.ipynb: complete not_checked@16
docs/plotting/scatter-plot.ipynb: complete not_checked@4
docs/plotting/slicer-plot.ipynb: complete not_checked@13 not_checked@28
docs/plotting/super-plot.ipynb: complete not_checked@13
