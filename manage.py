#!/usr/bin/env python3
from webapp.manage import main

if __name__ == "__main__":
    main()
