"""The Hirogen holodeck race's models."""
