"""The parts and the inputs of tools/make_world.py."""
