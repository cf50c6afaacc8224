"""Each write: one function that checks the right, makes the change and logs it."""
