"""The kernels that the tests time use none of its functions."""

functional = None
