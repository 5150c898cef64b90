"""Books, which belong to users and to no one campaign."""
