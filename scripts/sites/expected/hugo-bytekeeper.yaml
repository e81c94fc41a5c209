content/posts/2020-01-13-basil-timeouts.md: complete noindex@1
content/posts/2020-01-25-comments-part-2.md: complete noindex@1 broken_link@7
content/posts/2020-05-16/index.md: incomplete noindex@1 not_checked@20 raw_markup@20 not_checked@24 not_checked@28 not_checked@34
content/posts/2023-06-04-solar-power.md: incomplete draft_is_live@1 broken_link@22 broken_link@22 broken_link@22 broken_link@23
content/posts/2023-09-08-bevy-ecs-ui.md: incomplete draft_is_live@1
content/posts/comments-on-jekyll/index.md: incomplete noindex@1 raw_markup@95 code_altered@96
content/posts/comments_self_hosted/index.md: incomplete noindex@1 broken_link@9 broken_link@20 not_checked@27 raw_markup@27 text_changed@202
content/posts/game-dev-process/index.md: incomplete noindex@1 broken_link@8 not_checked@22 raw_markup@22 not_checked@52
content/posts/game_loop/index.md: incomplete noindex@1 not_checked@10 raw_markup@10
content/posts/iamworkingon/index.md: complete noindex@1
content/posts/pages/submission-failed.md: complete noindex@1
content/posts/pages/submitted.md: complete noindex@1
content/posts/review-star-renegades/index.md: complete noindex@1 broken_link@8 broken_link@8
content/posts/rotpr-clone/index.md: incomplete noindex@1 not_checked@30 raw_markup@30 not_checked@36 not_checked@57
content/posts/rotv-prototype/index.md: complete noindex@1
content/posts/rotv/index.md: incomplete noindex@1 broken_link@8 broken_link@11 broken_link@20 not_checked@35 raw_markup@35 not_checked@47 not_checked@58
content/posts/shogun-showdown/index.md: incomplete noindex@1 broken_link@8 broken_link@12 not_checked@46 raw_markup@46 not_checked@50
content/posts/stoicdesign/index.md: complete noindex@1
content/posts/unit-testing/index.md: complete noindex@1
content/posts/unnamed-game-2/index.md: incomplete noindex@1 broken_link@8 not_checked@10 raw_markup@10 not_checked@45 not_checked@73
content/posts/unnamed-game/index.md: incomplete noindex@1 broken_link@8 not_checked@13 raw_markup@13 not_checked@50
