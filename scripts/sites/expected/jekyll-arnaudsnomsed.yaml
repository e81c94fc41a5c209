_posts/2005-12-17-mail2shell.md: complete broken_link@17
_posts/2006-03-07-imail-passwords.md: complete not_checked@12
_posts/2006-04-05-desactiver-php-chez-free.md: complete not_checked@11
_posts/2006-06-04-stone-ridge.md: complete not_checked@13
_posts/2006-07-31-crater-lake-le-retour.md: complete not_checked@15
