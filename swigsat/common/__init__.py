"""What every layer shares: errors, budgets, files and probability formulas."""
