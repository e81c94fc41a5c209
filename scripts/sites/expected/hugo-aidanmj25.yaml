content/posts/A Hundred & One Post Buttons.md: complete not_checked@107 not_checked@115 not_checked@116 not_checked@121 not_checked@126 not_checked@131 not_checked@139
content/posts/A Remote That Finally Belongs to You.md: complete not_checked@218
content/posts/Automating My City's Garbage Schedule with Shortcuts.md: complete not_checked@89 not_checked@98 not_checked@99 not_checked@105 not_checked@113
content/posts/Beach Water Quality Shortcut Blog Post.md: complete not_checked@76 not_checked@84 not_checked@85 not_checked@91 not_checked@100
content/posts/Convert Current Date to Unix Time with Shortcuts.md: complete not_checked@46 not_checked@52
content/posts/I Could Write This Blog in Notepad.md: complete not_checked@131
content/posts/Scan QR Code on Screen - A Shortcut I Built for My Mac.md: complete not_checked@69 not_checked@77 not_checked@84
content/posts/TTC Service Alerts Shortcut Blog Post.md: complete not_checked@64 not_checked@72 not_checked@73 not_checked@79 not_checked@87
content/posts/Why Obsidian Doesn’t Work for Me.md: complete not_checked@73 not_checked@74 not_checked@79 not_checked@84 not_checked@91
