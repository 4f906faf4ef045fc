"""What the page's worker calls: `page` for activities, and `cells` for a lab's code."""
