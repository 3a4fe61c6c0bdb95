"""Who may sign in, and as what: people, roles, invitations, single sign-on and API tokens."""
