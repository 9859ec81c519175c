"""What any panel is made of: its form, controls, results, charts and storage."""
