"""Results as replies and files, for REST, downloads and the command line."""
