"""Makes the learned files in lexicons/. `python -m training` lists the steps, and docs/training.md explains them."""
