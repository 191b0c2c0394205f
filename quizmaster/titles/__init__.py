"""How titles are said, which film was meant, and the verdict. No I/O."""
