"""boardsim."""
