posts/how_to_bulk_delete_thousands_of_old_emails_in_gmail.md: complete not_checked@34 not_checked@46 not_checked@50 not_checked@57 not_checked@80
