content/modding/1-overview.md: complete not_checked@60 broken_link@65 not_checked@68
content/modding/2-haxeflixel.md: complete not_checked@60 broken_link@65 not_checked@68
