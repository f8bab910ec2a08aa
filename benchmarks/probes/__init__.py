"""What `benchmarks.scale` times: a module for each feature, with `probes(server)`."""
