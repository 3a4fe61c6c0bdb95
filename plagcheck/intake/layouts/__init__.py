"""One module for each way in which a download says who handed in what."""
