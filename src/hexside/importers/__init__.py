"""Bringing in an owner's own copy: VASSAL modules and scans of maps."""
