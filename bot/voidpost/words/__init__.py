"""Puts battles into words."""
