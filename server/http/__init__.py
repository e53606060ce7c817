"""What the routes stand on: a request's context and query, the guards, and the listener."""
