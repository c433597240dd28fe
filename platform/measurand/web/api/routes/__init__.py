"""One module for each part of the API. A view's name and docstring go into the description."""
