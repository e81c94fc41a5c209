"""What all spreadsheet readers share: finding the header, telling the columns apart, and making posts of rows."""
