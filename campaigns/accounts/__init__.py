"""Users, who belong to the install and to no one campaign."""
