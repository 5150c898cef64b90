"""Scenes of classes, and making characters."""

SCENES = []
