"""Controls and boards for notebooks. No rules live here."""
