"""What the page's worker calls: `page` for activities, and `cells` for the code that a reader runs."""
