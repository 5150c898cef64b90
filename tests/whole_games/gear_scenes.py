"""Scenes of buying, selling and carrying."""

SCENES = []
