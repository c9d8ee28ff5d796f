"""Start GNN Explorer from a checkout: python main.py [SOURCE]."""

from explorer.cli import main

if __name__ == "__main__":
    main()
