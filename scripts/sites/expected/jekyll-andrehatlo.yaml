_posts/2019-01-07-jekyll-and-github-makes-love.md: complete structure_changed@141
_posts/2019-01-08-hugo-static-site-generator.md: complete broken_link@65
_posts/2019-01-11-typescript-summery.md: incomplete draft_is_live@1
_posts/2019-02-19-react-state-vs-props.md: complete not_checked@113
_posts/2019-05-15-home-assistant-step-1.md: complete not_checked@48
_posts/2019-06-24-react-boilerplates.md: incomplete code_altered@36 missing_link@36 not_checked@50
