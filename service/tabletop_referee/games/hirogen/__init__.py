"""The Hirogen holodeck race."""
