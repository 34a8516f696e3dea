"""What the site runs in a reader's browser. None of it is public.

A page can call the functions in the `__all__` of these modules. They take and return JSON.
"""
