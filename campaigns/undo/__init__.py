from campaigns.undo.actions import InTheWay, redo, undo

__all__ = ["InTheWay", "redo", "undo"]
