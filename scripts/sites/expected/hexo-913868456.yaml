source/_posts/Swift/Swift---4-Codable.md: complete not_checked@10
source/_posts/iOS/Aspects-简介与原理简析.md: complete not_checked@13
source/_posts/iOS/KVO.md: incomplete not_checked@20 text_changed@199 text_changed@199 text_changed@201 text_changed@210
source/_posts/iOS/iOS友盟第三方登录.md: complete not_checked@19
source/_posts/工具/Git-常用命令.md: complete not_checked@94
