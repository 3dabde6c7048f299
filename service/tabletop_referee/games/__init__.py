"""The built-in games. Each is written on the kit, as any other game would be."""
