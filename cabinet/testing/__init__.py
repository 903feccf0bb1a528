"""Tools for behaviour tests: the pytest plug-in, and vectors and a scorecard for other clones.

Every run of pytest imports this package on its way to the plug-in, so it imports nothing.
"""
