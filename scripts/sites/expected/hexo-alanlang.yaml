source/_posts/CentOS 7 安装mongodb.md: incomplete meaning_changed@37
source/_posts/Docker 常用命令整理.md: incomplete missing_code@59
source/_posts/DockerCompose使用教程.md: not_published
source/_posts/EF 知识收集与问题解决.md: complete structure_changed@31
source/_posts/GIt进阶操作.md: incomplete meaning_changed@58
source/_posts/Git基本操作.md: incomplete meaning_changed@61 meaning_changed@63 meaning_changed@72 text_changed@77 extra_text@94 broken_link@165 broken_link@187 broken_link@190 broken_link@196 broken_link@198 broken_link@199 broken_link@202 broken_link@215 broken_link@220 broken_link@223 broken_link@232 broken_link@233
source/_posts/IaaS,PaaS,SaaS 的区别.md: not_published
source/_posts/Jenkins使用webhooks.md: not_published
source/_posts/OpenCore安装黑苹果.md: incomplete missing_text@44 missing_text@45 missing_text@46 missing_text@47 missing_code@48 missing_text@51 missing_image@53 missing_text@56 missing_text@57 missing_text@62 missing_text@63 missing_text@64 missing_text@66 missing_text@67
source/_posts/Pthon练习题(三).md: complete not_checked@40
source/_posts/Pthon练习题(二).md: complete not_checked@37
source/_posts/Python联系题一.md: complete not_checked@40
source/_posts/React+Electron 从搭建到发布.md: complete not_checked@81
source/_posts/SqlServer快速注释.md: complete not_checked@45
source/_posts/Wox插件：快速打开收藏的目录.md: not_published
source/_posts/npm常用命令及参数详解.md: incomplete meaning_changed@27 meaning_changed@31 meaning_changed@35 meaning_changed@39
source/_posts/vscode插件机制.md: complete not_checked@24
source/_posts/wsl配置开机启动.md: complete not_checked@25
source/_posts/代码整洁之道在typescript中的实现.md: complete not_checked@30 broken_link@420
source/_posts/使用Docker部署Drone.md: not_published
source/_posts/使用React一年以来给我带来的最大收获.md: complete not_checked@13
source/_posts/使用jenkins进行前端项目自动部署.md: complete not_checked@71
source/_posts/再见了，面向对象编程.md: complete not_checked@13
source/_posts/前端框架生命周期总结.md: complete not_checked@12
source/_posts/在Hexo博客上添加可爱的Live 2D模型.md: incomplete meaning_changed@44 meaning_changed@45
source/_posts/将Excel的内容导出成sql语句.md: complete not_checked@14
source/_posts/小程序架构.md: complete not_checked@34
source/_posts/常用工具安装脚本.md: not_published
source/_posts/开源项目收集.md: incomplete meaning_changed@30
source/_posts/我不是一名前端.md: complete not_checked@16
source/_posts/批量移动文件.md: complete not_checked@26
source/_posts/群晖 MariaDB10 开启远程登录.md: not_published
source/_posts/黑群晖安装教程.md: not_published
