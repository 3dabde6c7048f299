"""What players can do, and what follows from it."""
