"""One file of exercises for each chapter, named chNN_title.py."""
