"""Calls of matplotlib on stand-ins. It gets placeholders, which `ldk.live.artists` reads back.

`calls.py` lists the calls that just keep their numbers. The few that compute with them have a rule in
`methods.py`, `limits.py` or `labels.py`.
"""
