content/introduction-to-ramium/1. About Ramium.md: complete not_checked@11 not_checked@11
content/introduction-to-ramium/2. Features of Ramium.md: complete not_checked@17
content/posts/4. emoji-support.md: incomplete missing_text@14 not_checked@28
content/posts/5. math-typesetting.md: complete not_checked@27 not_checked@38
