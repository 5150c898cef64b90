"""Scenes of choosing pictures."""

SCENES = []
