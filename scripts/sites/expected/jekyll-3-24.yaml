_posts/2018-09-13-이분그래프.md: complete not_checked@17 not_checked@30
_posts/2019-01-14-CF-Round-532-DIv-2.md: complete not_checked@105
_posts/2019-04-12-order4_subgp.md: complete not_checked@14
_posts/2019-09-25-LLL.md: complete not_checked@53
_posts/2020-04-04-length-extension-attack - 복사본.md: complete not_checked@19 structure_changed@86
_posts/2020-06-17-SP-network.md: complete not_checked@15
_posts/2020-08-08-madcamp-review.md: complete not_checked@52
