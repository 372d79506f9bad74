"""Running over files: jobs, executors and resuming."""
