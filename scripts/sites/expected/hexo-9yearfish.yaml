source/_posts/2023/choose-product.md: complete not_checked@19
source/_posts/2023/control-product.md: complete not_checked@27
source/_posts/2023/income-structure.md: complete not_checked@13
source/_posts/2023/the-end-of-2023.md: complete not_checked@61
source/_posts/2024/ocbc-to-nvida.md: complete not_checked@39
