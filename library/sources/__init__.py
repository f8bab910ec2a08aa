"""Where photos come from. Each source feeds the pipeline."""
