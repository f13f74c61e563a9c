"""What an owner can do, with no screen in it."""
