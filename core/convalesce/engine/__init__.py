"""The loop that plays commands and events. It knows no file, no language and no viewer.

Read `frame`, `context`, `engine`, `events`, then `clock` and `questions`.
"""
