"""Every route. Each reads its request, and hands the work to a service."""
