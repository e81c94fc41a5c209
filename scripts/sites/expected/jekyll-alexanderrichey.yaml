_posts/2017-08-07-setting-up-ssr-react-django.md: complete not_checked@33 not_checked@39 not_checked@43 not_checked@51 not_checked@79
