"""From folders, ZIPs, LMS downloads and answer tables to who handed in what. Start at `collect.collect`."""
