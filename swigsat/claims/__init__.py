"""`swigsat check`: run the engines on a claim, have their findings confirmed, and report."""
