// The Library page.
