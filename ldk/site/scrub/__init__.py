"""Takes out of pictures and video what they say about their author: places, devices, names and paths.

Nothing is re-encoded, and whatever decides how a file looks stays.
"""
