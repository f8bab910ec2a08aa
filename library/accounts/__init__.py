"""Who may do what: users, roles, sign-in, API tokens, and the rules that close every route."""
