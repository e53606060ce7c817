"""How a method describes itself: its parameters, its limits and its clock."""
