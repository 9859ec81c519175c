"""What the notebooks show: `calculators` are live, `show` draws what does not change."""
