"""Measures the chess-arbiter server from outside. `benches/service/run` starts it."""
