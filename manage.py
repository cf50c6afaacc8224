#!/usr/bin/env python
from mahjongsite.cli import main

if __name__ == "__main__":
    main()
