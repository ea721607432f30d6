"""The web hall: a page and a WebSocket. The browser draws typed screens and sends moves; the engine judges them."""
