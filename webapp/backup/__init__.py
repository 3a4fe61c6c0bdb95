"""`backup` and `restore`, for the set-up that keeps its database and files in folders."""
