"""The rows of the benchmark that run the real command, in real time, in the virtual room."""
