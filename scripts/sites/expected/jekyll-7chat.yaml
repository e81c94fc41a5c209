_posts/2014-01-10-a-beginners-guide-to-using-grunt-with-magento.html: complete not_checked@5
_posts/2014-07-18-using-sitespeed-io-in-a-vagrant-virtual-machine.html: complete not_checked@5
_posts/2015-11-15-front-end-workflow.md: complete not_checked@14
