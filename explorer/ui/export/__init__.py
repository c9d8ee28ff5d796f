"""Pictures and tables that leave the app."""
