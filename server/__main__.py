def main() -> None:
    from .cli import main  # Not at the top: each worker that is spawned imports this module.

    main()


if __name__ == "__main__":
    main()
