"""What the commands other than `audit` do. The command line only parses and prints for them."""
