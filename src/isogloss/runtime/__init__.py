"""What every part needs and no dialect has a say in: errors, progress, HTTP, worker processes."""
