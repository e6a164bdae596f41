"""What a class needs around the games: set-up, exercise checks, results and printables."""
