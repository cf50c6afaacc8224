"""Every change to an event. Each checks the right, makes the change and logs it."""
