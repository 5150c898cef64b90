"""Scenes of hiring and paying."""

SCENES = []
