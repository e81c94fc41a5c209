_posts/2015-07-07-chaiscript-recipes.markdown: complete not_checked@37
