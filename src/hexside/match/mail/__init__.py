"""Play by mail: each player keeps a copy, and checks the others' turn files against it."""
