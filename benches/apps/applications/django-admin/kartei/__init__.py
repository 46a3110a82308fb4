"""A file of customers."""
