"""Cross-encoders: small models that score a pair of texts."""
