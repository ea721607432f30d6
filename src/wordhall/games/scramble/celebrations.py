"""What a right guess is greeted with."""

from wordhall.api import phrase

CELEBRATIONS = (
    phrase("Nailed it!"),
    phrase("Bravo!"),
    phrase("Sharp eyes!"),
    phrase("Unscrambled!"),
    phrase("Spot on!"),
    phrase("Take a bow!"),
    phrase("Order is restored!"),
    phrase("What a find!"),
    phrase("Beautifully done!"),
    phrase("Letter-perfect!"),
    phrase("Untangled!"),
    phrase("Cracked it!"),
    phrase("Hats off!"),
    phrase("That's the one!"),
    phrase("Smooth!"),
    phrase("The crowd goes wild!"),
    phrase("A way with words!"),
    phrase("Bullseye!"),
    phrase("Sorted!"),
    phrase("Splendid!"),
    phrase("No fooling you!"),
    phrase("Ring the bells!"),
)
