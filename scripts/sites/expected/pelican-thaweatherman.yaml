content/About.md: complete not_checked@4
content/Getting_Started_with_Bitcoin.md: complete not_checked@19 broken_link@39
content/Motion_Detection_for_Home_Security.md: complete not_checked@44
content/Purse.io.md: complete not_checked@6
content/Simple_Display.md: complete not_checked@21
content/Why_I_Mine_Bitcoin.md: complete not_checked@6
