_posts/2015-10-15-Fanduel MLB Exploratory Data Analysis.md: complete not_checked@118 not_checked@154 not_checked@169 not_checked@221 not_checked@249 not_checked@285 not_checked@324 not_checked@389 not_checked@403
_posts/2015-11-23-Growth of the Scientific Boundary.md: complete broken_link@9 structure_changed@45 structure_changed@55
_posts/2015-11-8-Identifying Fraud from Emails using Machine Learning.md: incomplete structure_changed@26 structure_lost@130 structure_lost@130
_posts/2015-9-20-The Diagonality of Barcelona.md: incomplete not_checked@14 structure_lost@80 structure_lost@80
_posts/2016-6-29-Tesla Supercharger Network Predictive Model.md: complete broken_link@18
_posts/2016-6-9-Classifying Distracted Driver Images.md: complete broken_link@8
_posts/2016-8-31-meetupcityfinder.md: complete broken_link@17
archive.md: complete not_checked@7
index.html: complete not_checked@108 not_checked@108 not_checked@108 not_checked@108 not_checked@108 not_checked@108 not_checked@108 not_checked@114
