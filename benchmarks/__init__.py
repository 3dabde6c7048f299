"""Speed and memory, each as a ratio within one run. docs/performance.md has the method."""
