source/_posts/2021总结.md: unobserved
source/_posts/aes加密.md: unobserved
source/_posts/go之xx问.md: unobserved
source/_posts/go协程池实现.md: unobserved
source/_posts/go实现keycloak adaptor.md: unobserved
source/_posts/go实现流量单位换算.md: unobserved
source/_posts/go获取ip地理信息.md: unobserved
source/_posts/mysql索引介绍.md: unobserved
source/_posts/vim牛牛牛.md: unobserved
source/_posts/分布式锁.md: unobserved
