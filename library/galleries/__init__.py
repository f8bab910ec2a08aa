"""Exemplar galleries: curating, sharing and exporting them."""
