"""Matrix, with end-to-end encryption by matrix-nio."""
