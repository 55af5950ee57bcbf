"""Stands for Triton, of which the runner only asks whether it is there."""
