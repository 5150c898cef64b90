"""The Now list: what is due in a fight, and carrying it out."""
