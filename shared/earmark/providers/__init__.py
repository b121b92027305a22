"""Hosted text models."""
