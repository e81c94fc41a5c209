"""One home for each platform: NAME.yaml has its markers, and NAME.py, if there is one, has its `CLIENT`."""
