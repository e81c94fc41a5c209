source/_posts/Conda虚拟环境.md: complete broken_link@61
source/_posts/Jupyter使用教程.md: complete broken_link@31 broken_link@50 broken_link@63
source/_posts/Pycharm配置教程.md: complete broken_link@19
source/_posts/Windows下上传与下载文件教程.md: incomplete missing_image@85
