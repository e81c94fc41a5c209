"""The one pipeline that every command and the library run: publications in, a `Report` out."""
