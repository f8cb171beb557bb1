"""Questions about the effect of treatments in one graph: adjustment, g-formulas and dynamic regimes."""
