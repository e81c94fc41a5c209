content/modding/1-overview.md: incomplete unreadable_on_phone@12 not_checked@60 broken_link@65 not_checked@68
content/modding/2-haxeflixel.md: incomplete unreadable_on_phone@12 not_checked@60 broken_link@65 not_checked@68
